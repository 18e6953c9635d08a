package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lowers the queries that stand inside expressions. */
final class Subqueries {
    private final ExpressionAnalyzer analyzer;

    Subqueries(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
    }

    Expr exists(Query query) {
        return new Expr.Subquery(
                Expr.SubqueryKind.EXISTS, List.of(), plan(query).plan(), List.of());
    }

    Expr scalar(Query query) {
        return scalar(withColumns(1, query));
    }

    private static Expr scalar(Relation rows) {
        return new Expr.Subquery(
                Expr.SubqueryKind.SCALAR, List.of(), rows.plan(), rows.scope().columns());
    }

    Expr in(Expression.InQuery in) {
        Relation rows = withColumns(in.values().size(), in.query());
        return in(in.values().stream().map(analyzer::analyze).toList(), rows);
    }

    /** Whether some row of the query has this row's values in all of its columns. */
    Expr matchingColumns(Query query) {
        Relation rows = plan(query);
        List<Expr> values = new ArrayList<>();
        for (Scope.Field column : rows.scope().visible()) {
            Expr field = analyzer.find(column.name());
            if (field == null
                    && column.type() == Scalar.BOOLEAN
                    && rows.scope().visible().size() == 1) {
                return scalar(rows);
            } else if (field == null) {
                throw QueryException.notFound(
                        query.span(),
                        "a subsearch filters by its columns, and '" + column.name() + "' is no field here",
                        "end it with a fields command that keeps those to match");
            }
            values.add(field);
        }
        return in(values, rows);
    }

    private Expr in(List<Expr> sought, Relation rows) {
        Typing typing = analyzer.analysis().typing();
        List<Expr> values = new ArrayList<>();
        List<Expr> candidates = new ArrayList<>();
        for (int i = 0; i < sought.size(); i++) {
            Expr value = Typing.spread(sought.get(i));
            Expr candidate = Typing.spread(rows.scope().columns().get(i).ref());
            Type type = analyzer.analysis().comparisons().comparedAs(value, candidate);
            values.add(typing.beside(value, type));
            candidates.add(typing.beside(candidate, type));
        }
        Relation converted = rows.select(rows.scope().names(), candidates);
        return new Expr.Subquery(
                Expr.SubqueryKind.IN,
                values,
                converted.plan(),
                converted.scope().columns());
    }

    /** A comparison holds for some candidate if it holds for the least or the greatest. */
    Expr any(Expression.AnyQuery any) {
        Analysis analysis = analyzer.analysis();
        Relation rows = withColumns(1, any.query());
        Expr value = Typing.spread(analyzer.analyze(any.value()));
        Expr given = Typing.spread(rows.scope().columns().get(0).ref());
        Expr candidate = analysis.typing().beside(given, analysis.comparisons().comparedAs(value, given));
        Aggregation summary = new Aggregation(analysis, rows.scope());
        Operations operations = new Operations(analyzer);
        Expr holds = Exprs.or(Stream.of(Routines.MIN, Routines.MAX)
                .map(extreme -> summary.add(AggregateCall.of(extreme.name(), candidate.type(), extreme, candidate))
                        .ref())
                .map(bound -> operations.apply(any.operator(), List.of(value, bound)))
                .toList());
        Expr none = isZero(summary.add(AggregateCall.countRows("candidates")));
        Expr noNulls = isZero(summary.add(AggregateCall.countRows("nulls").where(new Expr.IsNull(candidate))));
        Expr unknown = Exprs.ifElse(noNulls, Exprs.FALSE, Exprs.nullOf(Scalar.BOOLEAN));
        Assignment answer = Assignment.of("any", Exprs.ifElse(none, Exprs.FALSE, Exprs.or(holds, unknown)));
        return new Expr.Subquery(
                Expr.SubqueryKind.SCALAR,
                List.of(),
                Plan.Project.adding(summary.plan(rows.plan()), List.of(answer)),
                List.of(answer.column()));
    }

    private static Expr isZero(Column count) {
        return new Expr.Compare(Comparison.EQUAL, count.ref(), Exprs.literal(0));
    }

    private Relation withColumns(int count, Query query) {
        Relation rows = plan(query);
        int given = rows.scope().columns().size();
        if (given != count) {
            throw QueryException.invalid(
                    query.span(),
                    "this subquery gives " + given + " columns where " + count + (count == 1 ? " is" : " are")
                            + " needed",
                    analyzer.analysis().dialect().hint(Dialect.Hint.SUBQUERY_COLUMNS));
        }
        return rows;
    }

    private Relation plan(Query query) {
        return analyzer.context().subqueries().plan(query, analyzer.scope());
    }
}
