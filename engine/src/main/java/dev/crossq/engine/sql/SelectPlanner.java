package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.analysis.Windows;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.sql.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers one SELECT. Every clause is analyzed before any is planned, since each can add an aggregate or a window. */
final class SelectPlanner {
    /** A key of ORDER BY: a column of the select list, or else a value of its own. */
    private record OrderKey(
            SortItem item, int position, @Nullable Expr value) {}

    private final SqlPlanner planner;
    private final Select select;
    private final Delivery delivery;
    private final @Nullable Scope outer;

    private final Relation input;
    private final SelectList list;
    private final SelectNames names;
    private final ExpressionAnalyzer perRow;
    private final Expr where;
    private final Aggregation aggregation;
    private final GroupingSets sets;
    private final Windows windows = new Windows();
    /** The columns of the select list that GROUP BY names or numbers, by position. */
    private final Map<Integer, Column> groupedItems = new HashMap<>();

    /** Analyzes the clauses that see single rows: FROM, WHERE and GROUP BY. */
    SelectPlanner(SqlPlanner planner, Select select, Delivery delivery, @Nullable Scope outer) {
        this.planner = planner;
        this.select = select;
        this.delivery = delivery;
        this.outer = outer;
        Analysis analysis = planner.analysis();
        List<Expression> outsideWhere = outsideWhere(select, delivery);
        List<Expression> clauses = Stream.concat(outsideWhere.stream(), Stream.ofNullable(select.where()))
                .toList();

        FromPlanner from = new FromPlanner(planner, outer);
        NestedFields nested = new NestedFields(
                planner,
                readsDefaultSource(clauses) ? analysis.read(List.of(), null) : from.plan(select.from()),
                outsideWhere);
        input = nested.rows();
        list = new SelectList(select, nested, analysis);
        new QuotedNames(analysis, input.scope(), list).check(select, delivery.order(), clauses);
        names = new SelectNames(list, nested, planner, clauses);
        perRow = planner.expressions(input.scope());

        where = condition(select.where(), names.in(perRow, false));
        from.commas().check(where);
        aggregation = new Aggregation(analysis, input.scope());
        sets = new GroupingSets(
                select, aggregation, groupKeys().stream().map(this::groupBy).toList());
        names.allow(sets);
    }

    Relation plan() {
        ExpressionAnalyzer perGroup = planner.lending(perRow.withAggregates(aggregation));
        ExpressionAnalyzer windowed = perGroup.withWindows(windows, null);
        List<Expr> values =
                list.items().stream().map(item -> names.value(item, windowed)).toList();
        Expr having = condition(select.having(), names.in(perGroup, true));
        ExpressionAnalyzer afterSelect = names.in(windowed, sets.groups() || select.distinct());
        Expr qualify = condition(select.qualify(), afterSelect);
        List<OrderKey> order = delivery.order().stream()
                .map(item -> orderKey(item, afterSelect))
                .toList();

        Relation rows = applyWindows(applyGrouping(input.filter(where), having), qualify);
        List<Expr> shown = IntStream.range(0, values.size())
                .mapToObj(i -> shown(i, values.get(i)))
                .toList();
        rows = project(rows, shown);
        return sort(select.distinct() ? delivery.settle(rows.distinct()) : rows, order, shown);
    }

    private static List<Expression> outsideWhere(Select select, Delivery delivery) {
        List<Expression> all = new ArrayList<>(select.groups());
        all.addAll(select.computed());
        Stream.of(select.having(), select.qualify()).filter(Objects::nonNull).forEach(all::add);
        delivery.order().forEach(item -> all.add(item.expression()));
        return all;
    }

    private static Expr condition(@Nullable Expression clause, ExpressionAnalyzer analyzer) {
        return clause == null ? Exprs.TRUE : analyzer.condition(clause);
    }

    /** ALL, unless something has that name, numbers the columns that use fields and no aggregate. */
    private List<Expression> groupKeys() {
        List<Expression> keys = select.groups();
        boolean all = keys.size() == 1
                && select.groupingSets().isEmpty()
                && keys.get(0) instanceof Expression.Name name
                && name.path().equalsIgnoreCase("all")
                && perRow.find(name.path()) == null
                && list.positionOf(name).isEmpty();
        return !all
                ? keys
                : IntStream.range(0, list.items().size())
                        .filter(i -> list.items().get(i).isPerRow())
                        .<Expression>mapToObj(
                                i -> new Expression.Literal(keys.get(0).span(), i + 1L))
                        .toList();
    }

    private Column groupBy(Expression key) {
        OptionalInt position = list.positionOf(key);
        SelectList.Item item = position.isPresent() ? list.items().get(position.getAsInt()) : null;
        // In SELECT max(n) AS n … GROUP BY n, the key can only be the field.
        boolean hidesField = item != null
                && key instanceof Expression.Name name
                && item.aggregates()
                && perRow.find(name.path()) != null;
        if (item == null || hidesField) {
            Expr value = names.in(perRow, false).analyze(key);
            names.noteKey(key, value);
            return aggregation.groupBy(planner.analysis().textOf(key.span()), value);
        }
        Expr value = names.value(item, perRow);
        names.noteKey(item.syntax(), value);
        Column column = aggregation.groupBy(item.name(), value);
        groupedItems.put(position.getAsInt(), column);
        return column;
    }

    private OrderKey orderKey(SortItem item, ExpressionAnalyzer analyzer) {
        OptionalInt position = list.positionOf(item.expression());
        return new OrderKey(
                item, position.orElse(-1), position.isPresent() ? null : analyzer.analyze(item.expression()));
    }

    private Relation applyGrouping(Relation rows, Expr having) {
        Relation groups = sets.groups()
                ? delivery.settle(new Relation(sets.plan(rows.plan()), Scope.empty(outer)), sets.order())
                : rows;
        return groups.filter(aboveGrouping(spanOf(select.having()), having));
    }

    private Relation applyWindows(Relation rows, Expr qualify) {
        Plan plan = windows.plan(rows.plan(), value -> aboveGrouping(select.span(), value));
        Relation kept = rows.with(plan).filter(aboveGrouping(spanOf(select.qualify()), qualify));
        return !windows.isEmpty() && !select.distinct() && plan instanceof Plan.Window last
                ? delivery.settle(kept, last.spec())
                : kept;
    }

    /** Even a constant comes from its key, since a subtotal leaves it out. */
    private Expr shown(int position, Expr value) {
        Column key = groupedItems.get(position);
        return key != null && sets.hasSubtotals()
                ? key.ref()
                : aboveGrouping(list.items().get(position).span(), value);
    }

    private Expr aboveGrouping(Span span, Expr value) {
        return sets.groups() ? Analysis.at(span, () -> aggregation.grouped(value)) : value;
    }

    private Span spanOf(@Nullable Expression clause) {
        return clause == null ? select.span() : clause.span();
    }

    /** A field of the outer query gets a column of its own, since these rows must give it. */
    private Relation project(Relation rows, List<Expr> values) {
        List<Assignment> copies = new ArrayList<>();
        List<Expr> own = new ArrayList<>();
        for (Expr value : values) {
            if (value instanceof Expr.Ref ref && isOuter(ref.column())) {
                Assignment copy = Assignment.of(ref.column().name(), value);
                copies.add(copy);
                own.add(copy.column().ref());
            } else {
                own.add(value);
            }
        }
        return rows.with(Plan.Project.adding(rows.plan(), copies)).select(list.names(delivery.shown()), own);
    }

    private boolean isOuter(Column column) {
        return planner.borrowed(column)
                || Stream.iterate(outer, Objects::nonNull, Scope::outer).anyMatch(scope -> scope.owns(column));
    }

    private Relation sort(Relation rows, List<OrderKey> order, List<Expr> shown) {
        List<Column> columns = rows.scope().columns();
        Map<Expr, Expr> selected = new HashMap<>();
        if (select.distinct()) {
            IntStream.range(0, shown.size())
                    .forEach(i ->
                            selected.putIfAbsent(shown.get(i), columns.get(i).ref()));
        }
        List<SortKey> keys = new ArrayList<>();
        for (OrderKey key : order) {
            Span span = key.item().expression().span();
            Expr value = key.value() == null ? columns.get(key.position()).ref() : aboveGrouping(span, key.value());
            if (select.distinct()) {
                value = Exprs.replace(value, part -> part instanceof Expr.Literal ? null : selected.get(part));
                if (Exprs.columns(value).stream().anyMatch(column -> !columns.contains(column) && !isOuter(column))) {
                    throw QueryException.invalid(span, "with DISTINCT, ORDER BY can only use what is selected");
                }
            }
            keys.add(Delivery.key(value, key.item()));
        }
        return rows.sort(keys);
    }

    /** {@code SELECT 1} needs no rows, and a name in a subquery may be a field of the query around it. */
    private boolean readsDefaultSource(List<Expression> clauses) {
        return select.from() == null
                && outer == null
                && planner.analysis().options().sources().source() != null
                && (select.items().stream().anyMatch(Select.AllColumns.class::isInstance)
                        || clauses.stream()
                                .flatMap(Expression::walk)
                                .anyMatch(part -> part instanceof Expression.Name || Expressions.aggregates(part)));
    }
}
