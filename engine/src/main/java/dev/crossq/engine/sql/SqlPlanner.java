package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.analysis.SetOperations;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.sql.QueryBody;
import dev.crossq.grammar.sql.Select;
import dev.crossq.grammar.sql.SqlQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers a query: its WITH entries, set operations, VALUES, order and limit. */
public final class SqlPlanner {
    /** An entry of WITH is planned anew for each use, so entries that use each other twice can multiply. */
    private static final int MAX_NAMED_USES = 2_000;

    /** An entry of WITH, and what was in force where it was written. */
    private record Definition(
            SqlQuery.NamedQuery entry,
            SqlPlanner planner,
            @Nullable Scope outer) {}

    /** The grouping around a subquery, and those of its aggregates that the subquery uses. */
    private record Lender(ExpressionAnalyzer perGroup, Set<Column> lent) {}

    private final Analysis analysis;
    private final Map<String, Definition> definitions;
    private final AtomicInteger namedUses;
    private final int namedDepth;
    private final @Nullable Lender lender;

    private SqlPlanner(
            Analysis analysis,
            Map<String, Definition> definitions,
            AtomicInteger namedUses,
            int namedDepth,
            @Nullable Lender lender) {
        this.lender = lender;
        this.analysis = analysis;
        this.definitions = definitions;
        this.namedUses = namedUses;
        this.namedDepth = namedDepth;
    }

    /** {@code outer} is the scope around a subquery. */
    public static Relation plan(SqlQuery query, @Nullable Scope outer, Analysis analysis) {
        return new SqlPlanner(analysis, Map.of(), new AtomicInteger(), 0, null).query(query, outer, outer == null);
    }

    Analysis analysis() {
        return analysis;
    }

    /** An analyzer whose subqueries see the WITH entries in force. */
    ExpressionAnalyzer expressions(Scope scope) {
        return withSubqueries(analysis.expressions(scope));
    }

    ExpressionAnalyzer withSubqueries(ExpressionAnalyzer analyzer) {
        return around(null).planningFor(analyzer);
    }

    /** As {@link #withSubqueries}, and they may add aggregates to the analyzer's grouping. */
    ExpressionAnalyzer lending(ExpressionAnalyzer perGroup) {
        return around(new Lender(withSubqueries(perGroup), new HashSet<>())).planningFor(perGroup);
    }

    private ExpressionAnalyzer planningFor(ExpressionAnalyzer analyzer) {
        return analyzer.withSubqueries(
                (query, outer) -> query instanceof SqlQuery sql ? subquery(sql, outer) : analysis.plan(query, outer));
    }

    private SqlPlanner around(@Nullable Lender other) {
        return new SqlPlanner(analysis, definitions, namedUses, namedDepth, other);
    }

    /** An aggregate of the query around this subquery, or null if that has none to give here. */
    @Nullable
    Expr borrow(Expression.Call aggregate) {
        if (lender == null) {
            return null;
        }
        Expr value = lender.perGroup().analyze(aggregate);
        lender.lent().addAll(Exprs.columns(value));
        return value;
    }

    boolean borrowed(Column column) {
        return lender != null && lender.lent().contains(column);
    }

    Relation subquery(SqlQuery query, @Nullable Scope outer) {
        return query(query, outer, false);
    }

    /** The rows of the WITH entry with this name, if there is one. */
    @Nullable
    Relation named(SourceName name) {
        Definition definition = definitions.get(name.text());
        if (definition == null) {
            return null;
        }
        if (namedUses.incrementAndGet() > MAX_NAMED_USES || namedDepth >= Parser.MAX_NESTING) {
            throw QueryException.invalid(
                    name.span(),
                    "the entries of WITH build on one another too often",
                    "at most " + MAX_NAMED_USES + " uses in all, " + Parser.MAX_NESTING + " deep");
        }
        SqlQuery.NamedQuery entry = definition.entry();
        Relation rows = new SqlPlanner(analysis, definition.planner().definitions, namedUses, namedDepth + 1, null)
                .subquery(entry.query(), definition.outer());
        return FromPlanner.aliased(rows, entry.name(), entry.columns(), entry.span());
    }

    /** {@code shown} is set for the query whose rows are the statement's. */
    private Relation query(SqlQuery query, @Nullable Scope outer, boolean shown) {
        SqlPlanner planner = this;
        Set<String> names = new HashSet<>();
        for (SqlQuery.NamedQuery entry : query.with()) {
            if (!names.add(entry.name())) {
                throw QueryException.invalid(entry.span(), "WITH defines '" + entry.name() + "' twice");
            }
            Map<String, Definition> more = new HashMap<>(planner.definitions);
            more.put(entry.name(), new Definition(entry, planner, outer));
            planner = new SqlPlanner(analysis, more, namedUses, namedDepth, lender);
        }
        boolean limited = query.limit() != null || query.offset() != null;
        Relation rows = planner.body(query.body(), new Delivery(query.order(), shown, shown || limited), outer);
        return limited ? rows.limit(count(query.offset(), 0), count(query.limit(), Plan.Limit.ALL)) : rows;
    }

    private Relation body(QueryBody body, Delivery delivery, @Nullable Scope outer) {
        if (body instanceof Select select) {
            return new SelectPlanner(this, select, outer).plan(delivery);
        }
        Relation rows;
        if (body instanceof SqlQuery bracketed) {
            rows = query(bracketed, outer, delivery.shown() && delivery.order().isEmpty());
        } else if (body instanceof QueryBody.SetOperation operation) {
            rows = Analysis.at(body.span(), () -> combine(operation, delivery, outer));
        } else {
            rows = values((QueryBody.Rows) body, outer);
        }
        return sorted(rows, delivery.order());
    }

    private Relation combine(QueryBody.SetOperation operation, Delivery delivery, @Nullable Scope outer) {
        if (operation.operator() == QueryBody.SetOperator.UNION
                && operation.operands().stream().allMatch(SqlPlanner::isRowOfLiterals)) {
            Relation rows = literalRows(operation, outer);
            return operation.all() ? rows : delivery.settle(rows.distinct());
        }
        List<Relation> branches = new ArrayList<>();
        for (QueryBody operand : operation.operands()) {
            branches.add(
                    body(operand, new Delivery(List.of(), false, delivery.repeatable() && operation.all()), outer));
        }
        Plan.SetKind kind = switch (operation.operator()) {
            case UNION -> Plan.SetKind.UNION_ALL;
            case INTERSECT -> operation.all() ? Plan.SetKind.INTERSECT_ALL : Plan.SetKind.INTERSECT;
            case EXCEPT -> operation.all() ? Plan.SetKind.EXCEPT_ALL : Plan.SetKind.EXCEPT;
        };
        Relation rows = SetOperations.byPosition(kind, branches, analysis.typing());
        if (kind != Plan.SetKind.UNION_ALL) {
            return delivery.settle(rows);
        }
        return operation.all() ? rows : delivery.settle(rows.distinct());
    }

    private static boolean isRowOfLiterals(QueryBody body) {
        return body instanceof Select select
                && select.groups().isEmpty()
                && select.groupingSets().isEmpty()
                && Stream.of(select.from(), select.where(), select.having(), select.qualify())
                        .allMatch(Objects::isNull)
                && select.items().stream()
                        .allMatch(item -> item instanceof Select.Computed computed
                                && computed.expression() instanceof Expression.Literal);
    }

    /** Tools write a table of constants as a union of hundreds of SELECTs, which DuckDB would take long to plan. */
    private Relation literalRows(QueryBody.SetOperation union, @Nullable Scope outer) {
        List<List<Expression>> rows = union.operands().stream()
                .map(row -> ((Select) row)
                        .items().stream()
                                .map(item -> ((Select.Computed) item).expression())
                                .toList())
                .toList();
        List<String> names = body(union.operands().get(0), new Delivery(List.of(), false, false), outer)
                .scope()
                .names();
        Relation values = values(new QueryBody.Rows(union.span(), rows), outer);
        return values.select(
                names, values.scope().columns().stream().map(Column::ref).toList());
    }

    private Relation values(QueryBody.Rows values, @Nullable Scope outer) {
        ExpressionAnalyzer analyzer = expressions(Scope.empty(outer));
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
            List<Expr> cells = Analysis.at(
                    values.span(),
                    () -> analysis.typing()
                            .unify(values.rows().stream()
                                    .map(row -> analyzer.analyze(row.get(column)))
                                    .toList()));
            columns.add(Column.of("column" + (c + 1), cells.get(0).type()));
            for (int r = 0; r < cells.size(); r++) {
                Expr cell = cells.get(r);
                rows.get(r)[c] = Analysis.at(
                                values.rows().get(r).get(c).span(), () -> analysis.constant(cell, "a value in VALUES"))
                        .value();
            }
        }
        return Relation.values(columns, rows, outer);
    }

    /** Sorts rows that have no select list of their own, by their columns. */
    private Relation sorted(Relation rows, List<SortItem> order) {
        ExpressionAnalyzer analyzer = expressions(rows.scope());
        List<Column> columns = rows.scope().columns();
        return rows.sort(order.stream()
                .map(item -> {
                    OptionalInt position = SelectList.ordinal(item.expression(), columns.size());
                    return position.isEmpty()
                            ? analyzer.sortKey(item)
                            : Delivery.key(columns.get(position.getAsInt()).ref(), item);
                })
                .toList());
    }

    private long count(@Nullable Expression count, long otherwise) {
        if (count == null) {
            return otherwise;
        }
        Expr value = expressions(Scope.empty(null)).analyze(count);
        if (Exprs.valueOf(analysis.typing().cast(value, Scalar.LONG, Expr.OnFailure.NULL)) instanceof Long rows
                && rows >= 0) {
            return rows;
        }
        throw QueryException.invalid(count.span(), "a number of rows must be a whole number of 0 or more");
    }
}
