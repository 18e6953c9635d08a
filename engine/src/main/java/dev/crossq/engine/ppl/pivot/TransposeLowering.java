package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.PivotCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public final class TransposeLowering implements Lowering<PivotCommand.Transpose> {
    static final int MOST_COLUMNS = 10_000;

    @Override
    public Relation lower(PivotCommand.Transpose transpose, Relation input, Analysis analysis) {
        String heading = CommandOptions.read(transpose.options(), analysis, "transpose", "column_name")
                .text("column_name", "column");
        int count =
                transpose.rows() == null ? 5 : (int) transpose.rows().asInteger("the number of rows", 1, MOST_COLUMNS);
        List<Column> columns = IntStream.rangeClosed(0, count)
                .mapToObj(i -> Column.of(i == 0 ? heading : "row " + i, Scalar.KEYWORD))
                .toList();
        Probe first = analysis.probe(
                "the rows to transpose",
                input.limit(0, count).plan(),
                input.scope().columns());
        return new Relation(
                Deferred.plan(
                        first,
                        columns,
                        null,
                        rows -> new Plan.Values(columns, turned(rows.toList(), count, input, analysis))),
                Scope.of(columns, input.scope().outer()));
    }

    private static List<@Nullable Object[]> turned(
            List<@Nullable Object[]> rows, int count, Relation input, Analysis analysis) {
        List<@Nullable Object[]> turned = new ArrayList<>();
        for (String name : input.scope().names()) {
            @Nullable Object[] line = new Object[count + 1];
            line[0] = name;
            for (int i = 0; i < rows.size(); i++) {
                Object value = rows.get(i)[turned.size()];
                line[i + 1] =
                        value == null ? null : analysis.typing().conversions().convert(value, Scalar.KEYWORD);
            }
            turned.add(line);
        }
        return turned;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "transpose",
                "transpose [N] [column_name=NAME]",
                "Turns the first N rows, by default 5, into columns of text, with a row for each field.",
                "source=logs | stats count(), avg(latency) by method | transpose 3"));
    }
}
