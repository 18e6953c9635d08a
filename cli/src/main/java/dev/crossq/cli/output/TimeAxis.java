package dev.crossq.cli.output;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The bottom of a line chart: a rule with ticks at round times, their labels, and the dates where a day begins. */
record TimeAxis(Instant first, Instant last, ZoneId zone, int width) {
    /** A distance between ticks, and how they are labelled. */
    private record Step(long amount, ChronoUnit unit, String pattern) {
        ZonedDateTime floor(ZonedDateTime time) {
            ZonedDateTime day = time.truncatedTo(ChronoUnit.DAYS);
            return switch (unit) {
                case YEARS -> day.withDayOfYear(1).minusYears(Math.floorMod(time.getYear(), amount));
                case MONTHS -> day.withDayOfYear(1);
                case DAYS -> day;
                default ->
                    unit == ChronoUnit.HOURS
                            ? day
                            : time.truncatedTo(
                                    unit == ChronoUnit.MINUTES
                                            ? ChronoUnit.HOURS
                                            : unit == ChronoUnit.SECONDS ? ChronoUnit.MINUTES : ChronoUnit.SECONDS);
            };
        }
    }

    private static final List<Step> STEPS = Stream.of(
                    steps(ChronoUnit.MILLIS, "HH:mm:ss.SSS", 1, 10, 50, 100, 250, 500),
                    steps(ChronoUnit.SECONDS, "HH:mm:ss", 1, 2, 5, 10, 15, 30),
                    steps(ChronoUnit.MINUTES, "HH:mm", 1, 2, 5, 10, 15, 30),
                    steps(ChronoUnit.HOURS, "HH:mm", 1, 2, 3, 4, 6, 12),
                    steps(ChronoUnit.DAYS, "MM-dd", 1, 2, 3, 7, 14),
                    steps(ChronoUnit.MONTHS, "uuuu-MM", 1, 2, 3, 6),
                    steps(ChronoUnit.YEARS, "uuuu", 1, 2, 5, 10, 50, 100, 1000, 100_000))
            .flatMap(steps -> steps)
            .toList();

    private static Stream<Step> steps(ChronoUnit unit, String pattern, long... amounts) {
        return LongStream.of(amounts).mapToObj(amount -> new Step(amount, unit, pattern));
    }

    /** The dot that a time is drawn at. A column is two dots wide. */
    int dot(Instant time) {
        return (int) Math.round(
                (double) (time.toEpochMilli() - first.toEpochMilli()) / Math.max(1, millis()) * (2 * width - 1));
    }

    private long millis() {
        return last.toEpochMilli() - first.toEpochMilli();
    }

    /** The rule, which is dotted under each of {@code gaps}, and the lines of labels. */
    List<String> draw(List<LineChart.Gap> gaps) {
        Step step = STEPS.stream()
                .filter(each -> each.unit().getDuration().toMillis() * (double) each.amount() * width
                        >= (each.pattern().length() + 2.0) * millis())
                .findFirst()
                .orElse(STEPS.get(STEPS.size() - 1));
        char[] rule = "─".repeat(width).toCharArray();
        gaps.forEach(gap -> Arrays.fill(rule, dot(gap.from()) / 2, dot(gap.to()) / 2 + 1, '┄'));
        DateTimeFormatter label = DateTimeFormatter.ofPattern(step.pattern(), Locale.ROOT);
        DateTimeFormatter heading =
                DateTimeFormatter.ofPattern(step.unit().isTimeBased() ? "uuuu-MM-dd" : "uuuu", Locale.ROOT);
        StringBuilder labels = new StringBuilder();
        StringBuilder headings = new StringBuilder();
        String lastHeading = "";
        // Counted on the clock, so that ticks stay round across a change of daylight saving time.
        for (LocalDateTime clock = step.floor(first.atZone(zone)).toLocalDateTime();
                !clock.atZone(zone).toInstant().isAfter(last);
                clock = clock.plus(step.amount(), step.unit())) {
            ZonedDateTime tick = clock.atZone(zone);
            if (!tick.toInstant().isBefore(first)) {
                int column = dot(tick.toInstant()) / 2;
                rule[column] = '┬';
                put(labels, column, label.format(tick));
                if (!step.pattern().startsWith("u")
                        && !heading.format(tick).equals(lastHeading)
                        && put(headings, column, heading.format(tick))) {
                    lastHeading = heading.format(tick);
                }
            }
        }
        return Stream.of(new String(rule), labels.toString(), headings.toString())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** Centres a label under its tick, unless it would touch the one before. */
    private boolean put(StringBuilder line, int column, String text) {
        int start = Math.max(0, Math.min(column - text.length() / 2, width - text.length()));
        boolean fits = line.isEmpty() || start > line.length();
        if (fits) {
            line.append(" ".repeat(start - line.length())).append(text);
        }
        return fits;
    }
}
