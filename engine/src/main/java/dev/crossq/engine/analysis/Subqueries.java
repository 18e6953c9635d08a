package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Query;
import java.util.ArrayList;
import java.util.List;

/** Lowers the queries that stand inside expressions. */
final class Subqueries {
    private final ExpressionAnalyzer analyzer;

    Subqueries(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
    }

    Expr lower(Expression expression) {
        if (expression instanceof Expression.Exists exists) {
            return new Expr.Subquery(
                    Expr.SubqueryKind.EXISTS, List.of(), plan(exists.query()).plan(), List.of());
        } else if (expression instanceof Expression.InQuery in) {
            return in(in);
        }
        Relation rows = withColumns(1, ((Expression.ScalarQuery) expression).query());
        return new Expr.Subquery(
                Expr.SubqueryKind.SCALAR, List.of(), rows.plan(), rows.scope().columns());
    }

    private Expr in(Expression.InQuery in) {
        Relation rows = withColumns(in.values().size(), in.query());
        Typing typing = analyzer.analysis().typing();
        List<Expr> values = new ArrayList<>();
        List<Expr> candidates = new ArrayList<>();
        for (int i = 0; i < in.values().size(); i++) {
            Expr value = Typing.spread(analyzer.analyze(in.values().get(i)));
            Expr candidate = Typing.spread(rows.scope().columns().get(i).ref());
            Type type = analyzer.analysis().comparisons().comparedAs(value, candidate);
            values.add(typing.coerce(value, type));
            candidates.add(typing.coerce(candidate, type));
        }
        Relation converted = rows.select(rows.scope().names(), candidates);
        return new Expr.Subquery(
                Expr.SubqueryKind.IN,
                values,
                converted.plan(),
                converted.scope().columns());
    }

    private Relation withColumns(int count, Query query) {
        Relation rows = plan(query);
        int given = rows.scope().columns().size();
        if (given != count) {
            throw QueryException.invalid(
                    query.span(),
                    "this subquery gives " + given + " columns where " + count + (count == 1 ? " is" : " are")
                            + " needed",
                    analyzer.analysis().language() == Language.PPL ? "end it with a fields command" : null);
        }
        return rows;
    }

    private Relation plan(Query query) {
        return analyzer.context().subqueries().plan(query, analyzer.scope());
    }
}
