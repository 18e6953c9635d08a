package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.analysis.SetOperations;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Conversions;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.sql.QueryBody;
import dev.crossq.grammar.sql.Select;
import dev.crossq.grammar.sql.SqlQuery;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Lowers a query: its WITH entries, set operations, order and limit. */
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
        return body.accept(new QueryBody.Visitor<Relation>() {
            @Override
            public Relation visit(Select select) {
                return new SelectPlanner(SqlPlanner.this, select, delivery, outer).plan();
            }

            @Override
            public Relation visit(SqlQuery bracketed) {
                return sorted(
                        query(
                                bracketed,
                                outer,
                                delivery.shown() && delivery.order().isEmpty()),
                        delivery.order());
            }

            @Override
            public Relation visit(QueryBody.SetOperation operation) {
                return sorted(Analysis.at(body.span(), () -> combine(operation, delivery, outer)), delivery.order());
            }

            @Override
            public Relation visit(QueryBody.Rows rows) {
                return sorted(ConstantRows.plan(rows, outer, SqlPlanner.this), delivery.order());
            }
        });
    }

    private Relation combine(QueryBody.SetOperation operation, Delivery delivery, @Nullable Scope outer) {
        Plan.SetKind kind = switch (operation.operator()) {
            case UNION -> Plan.SetKind.UNION_ALL;
            case INTERSECT -> operation.all() ? Plan.SetKind.INTERSECT_ALL : Plan.SetKind.INTERSECT;
            case EXCEPT -> operation.all() ? Plan.SetKind.EXCEPT_ALL : Plan.SetKind.EXCEPT;
        };
        Delivery ofBranch = new Delivery(List.of(), false, delivery.repeatable() && operation.all());
        QueryBody.Rows constants = ConstantRows.ofUnion(operation);
        Relation rows;
        if (constants != null) {
            List<String> names =
                    body(operation.operands().get(0), ofBranch, outer).scope().names();
            Relation values = ConstantRows.plan(constants, outer, this);
            rows = values.select(
                    names, values.scope().columns().stream().map(Column::ref).toList());
        } else {
            List<Relation> branches = operation.operands().stream()
                    .map(operand -> body(operand, ofBranch, outer))
                    .toList();
            rows = SetOperations.byPosition(kind, branches, analysis.typing());
        }
        if (kind != Plan.SetKind.UNION_ALL) {
            return delivery.settle(rows);
        }
        return operation.all() ? rows : delivery.settle(rows.distinct());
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
        Object given = Exprs.valueOf(expressions(Scope.empty(null)).analyze(count));
        BigDecimal number = given == null ? null : Conversions.decimal(given);
        if (number != null && Typing.number(number).value() instanceof Long rows && rows >= 0) {
            return rows;
        }
        throw QueryException.invalid(count.span(), "a number of rows must be a whole number of 0 or more");
    }
}
