package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.sql.QueryBody;
import dev.crossq.grammar.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers VALUES, and the unions that amount to it. */
final class ConstantRows {
    private ConstantRows() {}

    /**
     * The rows of a UNION of SELECTs of literals, or null for any other operation. Tools write a table of constants so,
     * with hundreds of branches that would each be a query.
     */
    static QueryBody.@Nullable Rows ofUnion(QueryBody.SetOperation operation) {
        if (operation.operator() != QueryBody.SetOperator.UNION) {
            return null;
        }
        List<List<Expression>> rows = new ArrayList<>();
        for (QueryBody operand : operation.operands()) {
            List<Expression> row = operand instanceof Select select ? literals(select) : null;
            if (row == null) {
                return null;
            }
            rows.add(row);
        }
        return new QueryBody.Rows(operation.span(), rows);
    }

    private static @Nullable List<Expression> literals(Select select) {
        List<Expression> literals =
                select.computed().stream().filter(ConstantRows::isLiteral).toList();
        boolean bare = select.groups().isEmpty()
                && select.groupingSets().isEmpty()
                && Stream.of(select.from(), select.where(), select.having(), select.qualify())
                        .allMatch(Objects::isNull);
        return bare && literals.size() == select.items().size() ? literals : null;
    }

    /** {@code DATE '2026-01-05'} is a cast. */
    private static boolean isLiteral(Expression value) {
        return (value instanceof Expression.Cast cast ? cast.operand() : value) instanceof Expression.Literal;
    }

    static Relation plan(QueryBody.Rows values, @Nullable Scope outer, SqlPlanner planner) {
        Analysis analysis = planner.analysis();
        ExpressionAnalyzer analyzer = planner.expressions(Scope.empty(outer));
        int width = values.rows().get(0).size();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (List<Expression> row : values.rows()) {
            if (row.size() != width) {
                throw QueryException.invalid(
                        row.get(0).span(), "this row has " + row.size() + " values, but the first has " + width);
            }
            rows.add(new Object[width]);
        }
        List<Column> columns = new ArrayList<>();
        for (int c = 0; c < width; c++) {
            int column = c;
            List<Expression> written =
                    values.rows().stream().map(row -> row.get(column)).toList();
            List<Expr> cells = Analysis.at(
                    values.span(),
                    () -> analysis.typing()
                            .unify(written.stream().map(analyzer::analyze).toList()));
            columns.add(Column.of("column" + (c + 1), cells.get(0).type()));
            for (int r = 0; r < cells.size(); r++) {
                Expr cell = cells.get(r);
                rows.get(r)[c] = Analysis.at(written.get(r).span(), () -> analysis.constant(cell, "a value in VALUES"))
                        .value();
            }
        }
        return Relation.values(columns, rows, outer);
    }
}
