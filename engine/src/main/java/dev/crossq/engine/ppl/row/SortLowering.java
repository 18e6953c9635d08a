package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.ppl.RowCommand;
import java.util.List;
import java.util.Locale;
import java.util.Map;

public final class SortLowering implements Lowering<RowCommand.Sort> {
    private static final Map<String, Type> READINGS =
            Map.of("num", Scalar.DOUBLE, "str", Scalar.KEYWORD, "ip", Scalar.IP);

    @Override
    public Relation lower(RowCommand.Sort sort, Relation input, Analysis analysis) {
        Relation sorted = input.sort(
                sort.keys().stream().map(item -> key(item, input, analysis)).toList());
        return sort.count() == 0 ? sorted : sorted.limit(0, sort.count());
    }

    /** A key, which may say how to read its field, as {@code num(f)} does, or name a column such as {@code count()}. */
    public static SortKey key(SortItem item, Relation input, Analysis analysis) {
        ExpressionAnalyzer plain = analysis.expressions(input.scope());
        return plain.withOverrides(expression -> {
                    Expr column = analysis.namedAfter(expression, input.scope());
                    if (column != null) {
                        return column;
                    }
                    if (expression.span().equals(item.expression().span())
                            && expression instanceof Expression.Call call
                            && call.arguments().size() == 1) {
                        String name = call.name().toLowerCase(Locale.ROOT);
                        Type type = READINGS.get(name);
                        Expression field = call.arguments().get(0);
                        return type != null
                                ? plain.cast(field, type, Expr.OnFailure.WARN)
                                : name.equals("auto") ? plain.analyze(field) : null;
                    }
                    return null;
                })
                .sortKey(item);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "sort",
                "sort [COUNT] [+|-] FIELD [asc|desc], ...",
                "Orders the rows, keeping the order of ties, and with a count keeps that many. num(f), str(f) and ip(f) say how to read a field.",
                "source=logs | sort 5 - latency, service | fields service, latency"));
    }
}
