package dev.crossq.engine.ppl.source;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.ppl.Word;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class MakeResultsLowering implements Lowering<SourceCommand.MakeResults> {
    private static final long MAX_COUNT = 1_000_000;

    @Override
    public Relation lower(SourceCommand.MakeResults make, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(make.options(), analysis, "makeresults", "count", "format", "data");
        String format = options.choice("format", "", "csv", "json");
        Word data = options.get("data");
        if (format.isEmpty() != (data == null)) {
            throw QueryException.invalid(
                    null, "format and data go together", "write format=csv data='…' or format=json data='[…]'");
        }
        InlineTable table;
        if (data == null) {
            long count = options.integer("count", 1, Long.MIN_VALUE, Long.MAX_VALUE);
            if (count > MAX_COUNT) {
                throw QueryException.invalid("makeresults makes at most " + MAX_COUNT + " rows");
            }
            table = new InlineTable(Map.of(), Collections.nCopies((int) Math.max(0, count), Map.of()));
        } else {
            CommandOptions.warnUnused(options, analysis, "beside data", "count");
            String text = data.text();
            table = Analysis.at(
                    data.span(), () -> format.equals("csv") ? InlineTable.ofCsv(text) : InlineTable.ofJson(text));
        }
        Relation rows =
                table.toRelation(analysis.typing().conversions(), input.scope().outer());
        if (format.equals("csv") || rows.scope().named(Fields.TIMESTAMP).isPresent()) {
            return rows;
        }
        Map<String, Expr> fields = new LinkedHashMap<>();
        fields.put(
                Fields.TIMESTAMP,
                new Expr.Literal(analysis.typing().now().truncatedTo(ChronoUnit.MICROS), Scalar.TIMESTAMP));
        rows.scope().visible().forEach(field -> fields.put(field.name(), field.ref()));
        return rows.select(fields);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "makeresults",
                        "makeresults [count=N] [format=csv|json data=TEXT]",
                        "Begins with made-up rows: N that hold only the present time as @timestamp, or those of the data. A CSV header may give types, as in age:int.",
                        "makeresults format=json data='[{\"plan\": \"free\"}, {\"plan\": \"pro\"}]' | eval label = upper(plan)"));
    }
}
