package dev.crossq.engine.local;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.WindowSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes window calls. */
final class WindowWriter {
    private static final String ALL_ELEMENTS = "flatten(list({0}{order}){tail})";
    private static final WindowSpec.Frame WHOLE_PARTITION = new WindowSpec.Frame(WindowSpec.Unit.ROWS, null, null);

    private final PlanWriter plans;
    private final Plan.Window window;
    private final SqlRelation input;
    private final ExprWriter expressions;

    WindowWriter(PlanWriter plans, Plan.Window window, SqlRelation input) {
        this.plans = plans;
        this.window = window;
        this.input = input;
        this.expressions = plans.expressions(input);
    }

    SqlRelation write() {
        Set<Column> multi = new HashSet<>(input.multi());
        List<String> columns = new ArrayList<>();
        List<String> gathered = new ArrayList<>();
        for (AggregateCall call : window.calls()) {
            String value;
            if (needsGathering(call)) {
                String list = plans.newName("l");
                gathered.add(call(call, ALL_ELEMENTS) + " AS " + list);
                value = ofGathered(call, list);
            } else {
                value = call(call, overElements(call));
            }
            if (AggregateWriter.passesArrays(call, expressions)) {
                multi.add(call.column());
            } else {
                value = SqlText.cast(value, call.column().type());
            }
            columns.add(value + " AS " + SqlText.name(call.column()));
        }
        return new SqlRelation(input.adding(gathered).adding(columns).sql(), multi, input.order(), false);
    }

    /** Whether it takes all the elements of arrays, and no function over a list does its work. */
    private boolean needsGathering(AggregateCall call) {
        List<Expr> arguments = call.arguments();
        return !arguments.isEmpty()
                && !call.routine().is(Routine.Trait.PASSES_ARRAYS)
                && overElements(call) == null
                && expressions.write(arguments.get(0)).multi()
                && arguments.stream().skip(1).allMatch(Expr.Literal.class::isInstance);
    }

    /** The call as a plain aggregate over the elements of a list. */
    private String ofGathered(AggregateCall call, String list) {
        List<String> arguments = new ArrayList<>(List.of("element"));
        call.arguments().stream().skip(1).map(expressions::single).forEach(arguments::add);
        String order = !call.routine().is(Routine.Trait.ORDERED)
                ? ""
                : call.distinct() ? " ORDER BY element" : " ORDER BY place";
        return "(SELECT " + Templates.aggregate(AggregateWriter.template(call), arguments, call.distinct(), order, "")
                + " FROM (SELECT unnest(" + list + ") AS element, unnest(range(len(" + list + "))) AS place))";
    }

    /** {@code ofLists} is the template to use if the first argument holds arrays. */
    private String call(AggregateCall call, @Nullable String ofLists) {
        ExprWriter.Value first = call.arguments().isEmpty()
                ? null
                : expressions.write(call.arguments().get(0));
        String overElements = first != null && first.multi() ? ofLists : null;
        List<String> arguments = new ArrayList<>(
                first != null && overElements != null
                        ? List.of(Multi.values(first.sql()))
                        : AggregateWriter.wholeArguments(call, expressions));
        List<SqlRelation.Key> inFrame = new ArrayList<>();
        if (ordersItself(call)) {
            inFrame.addAll(keys());
            inFrame.addAll(input.order());
        }
        List<String> conditions = AggregateWriter.conditions(call, arguments, expressions);
        if (!conditions.isEmpty() && AggregateWriter.template(call).contains("IGNORE NULLS")) {
            // Such a function takes no FILTER, but passes over a null just as well.
            arguments.set(0, "CASE WHEN " + String.join(" AND ", conditions) + " THEN " + arguments.get(0) + " END");
            conditions.clear();
        }
        String tail = AggregateWriter.filter(conditions) + over(call);
        return overElements != null
                ? Templates.aggregate(overElements, arguments, false, SqlRelation.orderBy(inFrame), tail)
                : Templates.aggregate(
                        AggregateWriter.template(call), arguments, call.distinct(), SqlRelation.orderBy(inFrame), tail);
    }

    /** A frame that takes in the current row's ties cannot have them broken in the window's own order. */
    private boolean ordersItself(AggregateCall call) {
        WindowSpec spec = window.spec();
        return call.routine().is(Routine.Trait.ORDERED)
                && !call.distinct()
                && AggregateWriter.template(call).contains("{order}")
                && !spec.order().isEmpty()
                && (spec.frame() == null || spec.frame().unit() != WindowSpec.Unit.ROWS);
    }

    private List<SqlRelation.Key> keys() {
        return window.spec().order().stream()
                .map(key -> SqlRelation.Key.of(expressions.sortValue(key), key))
                .toList();
    }

    /** A template over lists for the aggregates that take all of an array's elements, or null. */
    private static @Nullable String overElements(AggregateCall call) {
        String values = call.distinct() || call.routine().equals(Routines.ESTIMATED_DISTINCT)
                ? "list_distinct(" + ALL_ELEMENTS + ")"
                : ALL_ELEMENTS;
        Routine routine = call.routine();
        if (routine.equals(Routines.COUNT) || routine.equals(Routines.ESTIMATED_DISTINCT)) {
            return "coalesce(len(" + values + "), 0)";
        }
        String function = Map.of(
                        Routines.SUM,
                        "sum",
                        Routines.FLOATING_SUM,
                        "fsum",
                        Routines.AVG,
                        "avg",
                        Routines.FLOATING_AVG,
                        "favg",
                        Routines.MIN,
                        "min",
                        Routines.MAX,
                        "max")
                .get(routine);
        return function == null ? null : "list_aggregate(" + values + ", '" + function + "')";
    }

    private String over(AggregateCall call) {
        WindowSpec spec = window.spec();
        WindowSpec.Frame frame = spec.frame();
        List<SqlRelation.Key> order = new ArrayList<>(keys());
        if (frame != null
                ? frame.unit() == WindowSpec.Unit.ROWS
                : call.routine().is(Routine.Trait.ORDERED) && !ordersItself(call)) {
            frame = frame == null && order.isEmpty() ? WHOLE_PARTITION : frame;
            order.addAll(input.order());
        }
        String partition = spec.partition().stream()
                .map(key -> expressions.write(key).whole())
                .collect(Collectors.joining(", "));
        return " OVER (" + (partition.isEmpty() ? "" : "PARTITION BY " + partition) + SqlRelation.orderBy(order)
                + (frame == null
                        ? ""
                        : " " + frame.unit() + " BETWEEN " + bound(frame.start(), "PRECEDING") + " AND "
                                + bound(frame.end(), "FOLLOWING"))
                + ")";
    }

    private static String bound(@Nullable Long distance, String whenUnbounded) {
        if (distance == null) {
            return "UNBOUNDED " + whenUnbounded;
        }
        return distance == 0 ? "CURRENT ROW" : distance < 0 ? -distance + " PRECEDING" : distance + " FOLLOWING";
    }
}
