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
import dev.crossq.engine.plan.WindowSpec;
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
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers one SELECT. Every clause is analyzed first, since any of them can add an aggregate or a window. */
final class SelectPlanner {
    /** A key of ORDER BY: a column of the select list, or else a value of its own. */
    private record OrderKey(
            SortItem item, int position, @Nullable Expr value) {}

    private final SqlPlanner planner;
    private final Select select;
    private final @Nullable Scope outer;

    SelectPlanner(SqlPlanner planner, Select select, @Nullable Scope outer) {
        this.planner = planner;
        this.select = select;
        this.outer = outer;
    }

    Relation plan(Delivery delivery) {
        Analysis analysis = planner.analysis();
        FromPlanner from = new FromPlanner(planner, outer);
        List<Expression> outsideWhere = outsideWhere(delivery);
        NestedFields nested = new NestedFields(planner, from.plan(select.from()), outsideWhere);
        SelectList list = new SelectList(select, nested, analysis);
        SelectNames names = new SelectNames(
                list,
                nested,
                planner,
                Stream.concat(outsideWhere.stream(), Stream.ofNullable(select.where()))
                        .toList());
        Scope input = nested.rows().scope();
        Aggregation aggregation = new Aggregation(analysis, input);
        Windows windows = new Windows();
        ExpressionAnalyzer perRow = planner.expressions(input);
        ExpressionAnalyzer perGroup = planner.lending(perRow.withAggregates(aggregation));
        ExpressionAnalyzer windowed = perGroup.withWindows(windows, null);

        Expr where = condition(select.where(), names.in(perRow, false));
        from.commas().check(where);
        GroupingSets sets = new GroupingSets(
                select,
                aggregation,
                select.groups().stream()
                        .map(key -> groupBy(key, aggregation, list, names, perRow))
                        .toList());
        names.allow(sets);
        List<Expr> values =
                list.items().stream().map(item -> names.value(item, windowed)).toList();
        Expr having = condition(select.having(), names.in(perGroup, true));
        ExpressionAnalyzer afterSelect = names.in(windowed, sets.groups() || select.distinct());
        Expr qualify = condition(select.qualify(), afterSelect);
        List<OrderKey> order = delivery.order().stream()
                .map(item -> orderKey(item, list, afterSelect))
                .toList();

        Relation rows = nested.rows().filter(where);
        BiFunction<Span, Expr, Expr> above =
                (span, value) -> !sets.groups() ? value : Analysis.at(span, () -> aggregation.grouped(value));
        if (sets.groups()) {
            rows = delivery.settle(new Relation(sets.plan(rows.plan()), Scope.empty(outer)), sets.order());
        }
        rows = rows.filter(above.apply(spanOf(select.having()), having));
        rows = rows.with(windows.plan(rows.plan(), value -> above.apply(select.span(), value)));
        WindowSpec lastWindow = !windows.isEmpty() && rows.plan() instanceof Plan.Window window ? window.spec() : null;
        rows = rows.filter(above.apply(spanOf(select.qualify()), qualify));
        if (lastWindow != null && !select.distinct()) {
            rows = delivery.settle(rows, lastWindow);
        }
        List<Expr> shown = IntStream.range(0, values.size())
                .mapToObj(i -> above.apply(list.items().get(i).span(), values.get(i)))
                .toList();
        rows = project(rows, list.names(delivery.shown()), shown);
        if (select.distinct()) {
            rows = delivery.settle(rows.distinct());
        }
        return sort(rows, order, shown, above);
    }

    private List<Expression> outsideWhere(Delivery delivery) {
        List<Expression> all = new ArrayList<>(select.groups());
        for (Select.Item item : select.items()) {
            if (item instanceof Select.Computed computed) {
                all.add(computed.expression());
            }
        }
        Stream.of(select.having(), select.qualify()).filter(Objects::nonNull).forEach(all::add);
        delivery.order().forEach(item -> all.add(item.expression()));
        return all;
    }

    private static Expr condition(@Nullable Expression clause, ExpressionAnalyzer analyzer) {
        return clause == null ? Exprs.TRUE : analyzer.condition(clause);
    }

    private Span spanOf(@Nullable Expression clause) {
        return clause == null ? select.span() : clause.span();
    }

    private Column groupBy(
            Expression key, Aggregation aggregation, SelectList list, SelectNames names, ExpressionAnalyzer perRow) {
        OptionalInt position = list.positionOf(key);
        SelectList.Item item = position.isPresent() ? list.items().get(position.getAsInt()) : null;
        // In SELECT max(n) AS n … GROUP BY n, the key can only be the field.
        boolean hidesField = item != null
                && key instanceof Expression.Name name
                && item.syntax() != null
                && Expressions.parts(item.syntax()).anyMatch(Expressions::aggregates)
                && perRow.find(name.path()) != null;
        if (item == null || hidesField) {
            Expr value = names.in(perRow, false).analyze(key);
            names.noteKey(key, value);
            return aggregation.groupBy(planner.analysis().textOf(key.span()), value);
        }
        Expr value = names.value(item, perRow);
        names.noteKey(item.syntax(), value);
        return aggregation.groupBy(item.name(), value);
    }

    private static OrderKey orderKey(SortItem item, SelectList list, ExpressionAnalyzer analyzer) {
        OptionalInt position = list.positionOf(item.expression());
        return new OrderKey(
                item, position.orElse(-1), position.isPresent() ? null : analyzer.analyze(item.expression()));
    }

    /** A field of the outer query gets a column of its own, since these rows must give it. */
    private Relation project(Relation rows, List<String> names, List<Expr> values) {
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
        return rows.with(Plan.Project.adding(rows.plan(), copies)).select(names, own);
    }

    private boolean isOuter(Column column) {
        return planner.borrowed(column)
                || Stream.iterate(outer, Objects::nonNull, Scope::outer).anyMatch(scope -> scope.owns(column));
    }

    private Relation sort(Relation rows, List<OrderKey> order, List<Expr> shown, BiFunction<Span, Expr, Expr> above) {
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
            Expr value = key.value() == null ? columns.get(key.position()).ref() : above.apply(span, key.value());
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
}
