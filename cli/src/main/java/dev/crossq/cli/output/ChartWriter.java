package dev.crossq.cli.output;

import dev.crossq.cli.host.Display;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.grammar.Language;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lines for a result with a time column, and otherwise a bar for each row. */
final class ChartWriter implements RowWriter {
    private static final int MAX_ROWS = 100_000;
    private static final Pattern AGGREGATE = Pattern.compile("(?i)count|(?!span\\()\\w+\\(.*\\)");

    private final List<Result.Column> columns;
    private final Style style;
    private final TextBuffer text;
    private final int measure;
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    ChartWriter(List<Result.Column> columns, Style style, OutputStream out) {
        this.columns = columns;
        this.style = style;
        this.text = new TextBuffer(out);
        this.measure = measure(columns, style.language());
    }

    /** An unnamed aggregate, if there is one. Else PPL puts aggregates before their keys, and SQL and timechart after. */
    private static int measure(List<Result.Column> columns, Language language) {
        List<Integer> numbers = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).type().isNumeric())
                .boxed()
                .toList();
        if (numbers.isEmpty()) {
            throw QueryException.invalid(
                    null,
                    "a chart needs a column of numbers",
                    "try ... | stats count() by FIELD, or ... | timechart count()");
        }
        List<Integer> aggregates = numbers.stream()
                .filter(i -> AGGREGATE.matcher(columns.get(i).name()).matches())
                .toList();
        List<Integer> candidates = aggregates.isEmpty() ? numbers : aggregates;
        return candidates.get(language == Language.PPL && numbers.get(0) == 0 ? 0 : candidates.size() - 1);
    }

    @Override
    public void write(List<@Nullable Object[]> batch) {
        if (rows.size() + batch.size() > MAX_ROWS) {
            throw QueryException.invalid(
                    null,
                    "a chart takes at most " + Display.count(MAX_ROWS, "row"),
                    "group the rows first, with stats or timechart");
        }
        rows.addAll(batch);
    }

    @Override
    public void finish(List<String> warnings) throws IOException {
        text.lines(LineChart.of(columns, rows, measure, style)
                .map(LineChart::draw)
                .orElseGet(() -> BarChart.draw(columns, rows, measure, style)));
        text.drain();
    }

    /** NaN for what cannot be drawn. */
    static double number(@Nullable Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? number.doubleValue()
                : Double.NaN;
    }
}
