package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import dev.crossq.engine.Result;
import dev.crossq.engine.analysis.TimeRange;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Series over time, drawn in braille dots. Without colour, several series are told apart by a letter each. */
final class LineChart {
    private static final int STEPS = 4;
    private static final int ROWS_IN_STEP = 3;
    private static final int HEIGHT = STEPS * ROWS_IN_STEP + 1;
    private static final List<String> COLOURS =
            List.of("36", "33", "35", "32", "31", "34", "96", "93", "95", "92", "91", "94");
    private static final String MARKS = "*ox+#@%=&~abcdefghijklmnpqrstuvwyz";
    /** The bit of each dot in a braille cell, by row and then column. */
    private static final int[][] DOT = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

    private static final int MOST_GAPS_NAMED = 3;

    /** A time in which a series has no value: from its first missing bucket up to its next value, or the chart's end. */
    record Gap(String series, Instant from, Instant to) {
        Duration length() {
            return Duration.between(from, to);
        }
    }

    private final Map<String, NavigableMap<Instant, Double>> series;
    private final Style style;
    private final Duration bucket;
    private final TimeAxis axis;
    private final double low;
    private final double high;
    private final double step;
    private final int axisWidth;
    private final int width;
    private final int[][] dots;
    private final int[][] owners;

    private LineChart(Map<String, NavigableMap<Instant, Double>> series, NavigableSet<Instant> times, Style style) {
        this.series = series;
        this.style = style;
        this.bucket = bucket(times);
        DoubleSummaryStatistics range = series.values().stream()
                .flatMap(points -> points.values().stream())
                .mapToDouble(value -> value)
                .summaryStatistics();
        double least = Math.min(0, range.getMin());
        this.step = roundStep(least, range.getMax() > least ? Math.max(0, range.getMax()) : least + 1);
        this.low = Math.floor(least / step) * step;
        this.high = low + STEPS * step;
        this.axisWidth =
                IntStream.range(0, HEIGHT).map(row -> tick(row).length()).max().orElse(0);
        this.width = Math.max(20, style.width() - axisWidth - 3);
        // The axis spans the time range, so that a silence at either end of it shows too.
        TimeRange asked = style.events().range();
        Instant end = asked.end() != null ? asked.end() : asked.start() != null ? Instant.now() : times.last();
        this.axis = new TimeAxis(
                Collections.min(List.of(times.first(), Objects.requireNonNullElse(asked.start(), times.first()))),
                Collections.max(List.of(times.last(), end.minus(bucket))),
                style.zone(),
                width);
        this.dots = new int[HEIGHT][width];
        this.owners = new int[HEIGHT][width];
    }

    /** The smallest round distance between labels that covers the range. */
    private static double roundStep(double least, double most) {
        double unit = Math.pow(10, Math.floor(Math.log10(most / STEPS - least / STEPS)));
        return DoubleStream.of(1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15)
                .map(factor -> factor * unit)
                .filter(step -> (Math.floor(least / step) + STEPS) * step >= most)
                .findFirst()
                .orElse(20 * unit);
    }

    /** The shortest distance between times if all are about multiples of it, and for uneven times the usual distance. */
    private static Duration bucket(NavigableSet<Instant> times) {
        long[] millis = times.stream().mapToLong(Instant::toEpochMilli).toArray();
        long[] distances = IntStream.range(1, millis.length)
                .mapToLong(i -> Math.max(1, millis[i] - millis[i - 1]))
                .sorted()
                .toArray();
        long shortest = distances.length == 0 ? 1 : distances[0];
        boolean even = Arrays.stream(distances).allMatch(distance -> distance % shortest == 0) && shortest >= 1000;
        return Duration.ofMillis(even || distances.length == 0 ? shortest : distances[distances.length / 2]);
    }

    /** Whether a bucket is missing between two times, which a line would paper over. */
    private boolean areApart(Instant earlier, Instant later) {
        return Duration.between(earlier, later).compareTo(bucket.multipliedBy(3).dividedBy(2)) > 0;
    }

    /** The longest silence of each series that otherwise has most of its values, the longest first. */
    private List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        series.forEach((name, points) -> {
            Instant end = axis.last().plus(bucket);
            points.keySet().stream()
                    .filter(time -> areApart(time, Objects.requireNonNullElse(points.higherKey(time), end)))
                    .map(time -> new Gap(
                            name, time.plus(bucket), Objects.requireNonNullElse(points.higherKey(time), axis.last())))
                    .filter(gap -> !gap.length().isNegative())
                    .max(Comparator.comparing(Gap::length))
                    .filter(gap -> 4L * points.size()
                            >= 3
                                    * Duration.between(points.firstKey(), end)
                                            .minus(gap.length())
                                            .dividedBy(bucket))
                    .ifPresent(gaps::add);
        });
        return gaps.stream()
                .sorted(Comparator.comparing(Gap::length).reversed())
                .limit(MOST_GAPS_NAMED)
                .toList();
    }

    /** Empty unless the rows hold values at two or more times, and at most one for each series and time. */
    static Optional<LineChart> of(
            List<Result.Column> columns, List<@Nullable Object[]> rows, int measure, Style style) {
        int time = IntStream.range(0, columns.size())
                .filter(i ->
                        columns.get(i).type().isTimestamp() || columns.get(i).type() == Scalar.DATE)
                .findFirst()
                .orElse(-1);
        long times =
                time < 0 ? 0 : rows.stream().map(row -> row[time]).distinct().count();
        List<Integer> others = IntStream.range(0, columns.size())
                .filter(i -> i != time)
                .boxed()
                .toList();
        // With one row for each time, every column is a series. Otherwise the other columns name a row's series.
        boolean wide = times == rows.size()
                && others.stream().allMatch(i -> columns.get(i).type().isNumeric());
        Grid grid = new Grid(columns, style);
        Map<String, NavigableMap<Instant, Double>> series = new LinkedHashMap<>();
        NavigableSet<Instant> instants = new TreeSet<>();
        for (@Nullable Object[] row : times < 2 ? List.<@Nullable Object[]>of() : rows) {
            Object at = row[time] instanceof LocalDate date
                    ? date.atStartOfDay(style.zone()).toInstant()
                    : row[time];
            if (at instanceof Instant instant) {
                instants.add(instant);
            }
            String[] cells = grid.cells(row);
            String key = wide
                    ? ""
                    : others.stream()
                            .filter(i -> i != measure)
                            .map(i -> cells[i])
                            .collect(Collectors.joining(" "));
            for (int i : wide ? others : List.of(measure)) {
                double value = ChartWriter.number(row[i]);
                String name = key.isEmpty() ? Display.escape(columns.get(i).name()) : key;
                if (at instanceof Instant instant
                        && !Double.isNaN(value)
                        && series.computeIfAbsent(name, unused -> new TreeMap<>())
                                        .put(instant, value)
                                != null) {
                    return Optional.empty();
                }
            }
        }
        return series.isEmpty() ? Optional.empty() : Optional.of(new LineChart(series, instants, style));
    }

    List<String> draw() {

        int owner = 0;
        for (NavigableMap<Instant, Double> points : series.values()) {
            Map.Entry<Instant, Double> previous = points.firstEntry();
            for (Map.Entry<Instant, Double> point : points.entrySet()) {
                if (areApart(previous.getKey(), point.getKey())) {
                    previous = point;
                }
                join(
                        axis.dot(previous.getKey()),
                        y(previous.getValue()),
                        axis.dot(point.getKey()),
                        y(point.getValue()),
                        owner);
                previous = point;
            }
            owner++;
        }
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < HEIGHT; row++) {
            StringBuilder line = new StringBuilder(Display.padLeft(tick(row), axisWidth))
                    .append(tick(row).isEmpty() ? " │" : " ┤");
            for (int column = 0; column < width; column++) {
                line.append(dots[row][column] == 0 ? " " : mark(owners[row][column], dots[row][column]));
            }
            lines.add(line.toString().stripTrailing());
        }
        List<Gap> gaps = gaps();
        String corner = " └";
        for (String line : axis.draw(gaps)) {
            lines.add(" ".repeat(axisWidth) + corner + line);
            corner = "  ";
        }
        lines.addAll(legend());
        ValueText times = ValueText.plain(style.zone());
        for (Gap gap : gaps) {
            boolean resumed = Objects.requireNonNull(series.get(gap.series())).containsKey(gap.to());
            lines.add(" ".repeat(axisWidth + 2)
                    + style.paint()
                            .yellow("┄ no " + (series.size() == 1 ? "data" : gap.series()) + " from "
                                    + times.text(gap.from()) + (resumed ? " to " + times.text(gap.to()) : " on")));
        }
        return lines;
    }

    private List<String> legend() {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        int used = 0;
        int owner = 0;
        for (String name : series.keySet()) {
            if (used > 0 && used + Display.width(name) + 4 > width) {
                lines.add(" ".repeat(axisWidth) + line);
                line.setLength(0);
                used = 0;
            }
            line.append("  ").append(mark(owner++, 0xFF)).append(' ').append(name);
            used += Display.width(name) + 4;
        }
        lines.add(" ".repeat(axisWidth) + line);
        return lines;
    }

    private String mark(int owner, int bits) {
        return style.paint().enabled() || series.size() == 1
                ? style.paint().styled(COLOURS.get(owner % COLOURS.size()), Character.toString(0x2800 + bits))
                : String.valueOf(MARKS.charAt(owner % MARKS.length()));
    }

    private void join(int fromX, int fromY, int toX, int toY, int owner) {
        int steps = Math.max(1, Math.max(toX - fromX, Math.abs(toY - fromY)));
        for (int step = 0; step <= steps; step++) {
            int x = fromX + Math.round((float) (toX - fromX) * step / steps);
            int y = fromY + Math.round((float) (toY - fromY) * step / steps);
            dots[y / 4][x / 2] |= DOT[y % 4][x % 2];
            owners[y / 4][x / 2] = owner;
        }
    }

    private int y(double value) {
        return (int) Math.round((high - value) / (high - low) * (4 * HEIGHT - 1));
    }

    private String tick(int row) {
        if (row % ROWS_IN_STEP != 0) {
            return "";
        }
        int stepsUp = STEPS - row / ROWS_IN_STEP;
        double value = (Math.round(low / step) + stepsUp) * step;
        return high - low >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString();
    }
}
