package dev.crossq.engine.ppl.summary;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.row.DedupLowering;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

public final class TopLowering implements Lowering<SummaryCommand.Top> {
    private static final long DEFAULT_LIMIT = 10;

    @Override
    public Relation lower(SummaryCommand.Top top, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                top.options(), analysis, top.rare() ? "rare" : "top", "limit", "showcount", "countfield", "usenull");
        Aggregation aggregation = new Aggregation(analysis, input.scope());
        Map<String, Expr> fields = new LinkedHashMap<>();
        List<Expr> values = new ArrayList<>();
        Function<Expression.Name, Expr> key = name -> {
            Expr value = analysis.expressions(input.scope()).analyze(name);
            values.add(value);
            return fields.computeIfAbsent(
                    name.path(), path -> aggregation.groupBy(path, value).ref());
        };
        List<Expr> by = top.by().stream().map(key).toList();
        List<Expr> counted = top.fields().stream().map(key).toList();
        String countName = options.text("countfield", "count");
        Expr count = aggregation.add(AggregateCall.countRows(countName)).ref();
        if (options.flag("showcount", true) && fields.put(countName, count) != null) {
            throw QueryException.invalid(
                    null, "there is already a field '" + countName + "'", "name the count with countfield=NAME");
        }

        if (!options.flag("showcount", true)) {
            CommandOptions.warnUnused(options, analysis, "with showcount=false", "countfield");
        }
        List<SortKey> order = new ArrayList<>();
        by.forEach(value -> order.add(SortKey.of(value, false)));
        order.add(SortKey.of(count, !top.rare()));
        counted.forEach(value -> order.add(SortKey.of(value, false)));
        Relation rows = options.flag("usenull", true) ? input : input.filter(Fields.allPresent(values));
        Relation groups = new Relation(
                        aggregation.plan(rows.plan()), input.scope().closed(List.of()))
                .select(fields)
                .sort(order);
        long limit = options.integer("limit", DEFAULT_LIMIT, 0, Long.MAX_VALUE);
        return limit == 0
                ? groups
                : by.isEmpty() ? groups.limit(0, limit) : DedupLowering.firstOfEach(groups, by, limit, Exprs.FALSE);
    }

    @Override
    public List<CommandHelp> help() {
        String syntax = " [COUNT] [showcount=BOOL] [countfield=NAME] [usenull=BOOL] FIELD, ... [by FIELD, ...]";
        return List.of(
                new CommandHelp(
                        "top",
                        "top" + syntax,
                        "Counts the most common values in each group: 10 unless told, and all for 0.",
                        "source=logs | top 2 status by service"),
                new CommandHelp(
                        "rare",
                        "rare" + syntax,
                        "Counts the least common values in each group: 10 unless told, and all for 0.",
                        "source=logs | rare 3 status"));
    }
}
