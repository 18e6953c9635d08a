package dev.crossq.engine.local;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a grouping. A row with an array in a key is repeated for each distinct element. One with an array in an
 * argument is repeated for each position in it, and calls with no such argument see only the first repeat.
 */
final class AggregateWriter {
    private final PlanWriter plans;
    private final Plan.Aggregate aggregate;
    private final SqlRelation input;
    private final ExprWriter expressions;
    private final String position;
    private final Set<String> argumentLengths = new LinkedHashSet<>();

    AggregateWriter(PlanWriter plans, Plan.Aggregate aggregate, SqlRelation input) {
        this.plans = plans;
        this.aggregate = aggregate;
        this.input = input;
        this.expressions = plans.expressions(input);
        this.position = plans.newName("p");
    }

    SqlRelation write() {
        SqlRelation rows = input;
        Set<Column> multi = new HashSet<>(input.multi());
        List<String> values = new ArrayList<>();
        List<SqlRelation.Key> groups = new ArrayList<>();
        for (Assignment key : aggregate.keys()) {
            ExprWriter.Value value = expressions.write(key.value());
            String name = plans.newName("o");
            boolean explodes = value.multi() && !aggregate.wholeKeys();
            rows = rows.adding(List.of((explodes
                            ? "unnest(coalesce(list_distinct(" + Multi.items(value.sql()) + "), [NULL]))"
                            : value.whole(key.value().type()))
                    + " AS " + name));
            if (value.multi() && !explodes) {
                multi.add(key.column());
            }
            values.add(name);
            values.add(
                    (multi.contains(key.column()) ? Multi.ofList(name) : name) + " AS " + SqlText.name(key.column()));
            groups.add(new SqlRelation.Key(name, "NULLS FIRST"));
        }
        List<AggregateCall> calls =
                aggregate.calls().stream().map(AggregateCall::sparingOtherRows).toList();
        List<List<ExprWriter.Value>> arguments =
                calls.stream().map(this::arguments).toList();
        arguments.stream()
                .flatMap(List::stream)
                .filter(ExprWriter.Value::multi)
                .forEach(value -> argumentLengths.add(length(value)));
        if (aggregatesOuterColumns()) {
            // DuckDB would move such a call to the outer query, unless it also reads a column of these rows.
            argumentLengths.add("1");
        }
        if (!argumentLengths.isEmpty()) {
            rows = rows.adding(List.of(
                    "unnest(range(1, 1 + greatest(1, " + String.join(", ", argumentLengths) + "))) AS " + position));
        }
        for (int i = 0; i < arguments.size(); i++) {
            AggregateCall call = calls.get(i);
            String value = call(call, arguments.get(i));
            if (passesArrays(call, expressions)) {
                multi.add(call.column());
            } else {
                value = SqlText.cast(value, call.column().type());
            }
            values.add(value + " AS " + SqlText.name(call.column()));
        }
        if (values.isEmpty()) {
            // The one group of all rows is there whatever they are.
            return new SqlRelation("SELECT 0 AS " + plans.newName("u"), multi, groups, true);
        }
        String groupBy = groups.isEmpty()
                ? ""
                : groups.stream().map(SqlRelation.Key::column).collect(Collectors.joining(", ", " GROUP BY ", ""));
        return new SqlRelation(plans.selectList(values) + rows.from() + groupBy, multi, groups, groups.isEmpty());
    }

    private boolean aggregatesOuterColumns() {
        return !Set.copyOf(aggregate.input().outputs()).containsAll(Exprs.columns(aggregate.expressions()));
    }

    private static String length(ExprWriter.Value value) {
        return "len(" + Multi.values(value.sql()) + ")";
    }

    private String call(AggregateCall call, List<ExprWriter.Value> values) {
        List<String> arguments = values.stream()
                .map(value -> value.multi() ? Multi.values(value.sql()) + "[" + position + "]" : value.sql())
                .toList();
        List<String> conditions = conditions(call, arguments, expressions);
        List<SqlRelation.Key> order = new ArrayList<>(input.order());
        if (!argumentLengths.isEmpty()) {
            conditions.add(position + " <= greatest(1"
                    + values.stream()
                            .filter(ExprWriter.Value::multi)
                            .map(value -> ", " + length(value))
                            .collect(Collectors.joining())
                    + ")");
            order.add(SqlRelation.Key.ascending(position));
        }
        if (call.routine().is(Routine.Trait.IGNORES_NULLS)) {
            // For each FILTER, DuckDB makes room for the arguments of all the calls.
            arguments = nullUnless(conditions, arguments);
            conditions.clear();
        }
        String orderBy = call.routine().is(Routine.Trait.ORDERED) ? orderBy(call, arguments.get(0), order) : "";
        return Templates.aggregate(template(call), arguments, call.distinct(), orderBy, filter(conditions));
    }

    /** A key that is the call's own value sorts the elements of an array one by one. */
    private String orderBy(AggregateCall call, String value, List<SqlRelation.Key> ofRows) {
        List<SqlRelation.Key> keys = new ArrayList<>();
        for (SortKey key : call.order()) {
            boolean byElement = key.value().equals(call.arguments().get(0))
                    && !call.routine().is(Routine.Trait.PASSES_ARRAYS);
            keys.add(SqlRelation.Key.of(call.distinct() || byElement ? value : expressions.sortValue(key), key));
        }
        keys.addAll(call.distinct() ? List.of(SqlRelation.Key.ascending(value)) : ofRows);
        return SqlRelation.orderBy(keys);
    }

    private List<ExprWriter.Value> arguments(AggregateCall call) {
        return call.routine().is(Routine.Trait.PASSES_ARRAYS)
                ? wholeArguments(call, expressions).stream()
                        .map(sql -> new ExprWriter.Value(sql, false))
                        .toList()
                : call.arguments().stream()
                        .map(argument -> elements(call, expressions.write(argument)))
                        .toList();
    }

    /** An argument as the call sees its elements. A cluster's count of them is of what its index holds. */
    static ExprWriter.Value elements(AggregateCall call, ExprWriter.Value argument) {
        return argument.multi() && call.routine().equals(Routines.COUNT)
                ? new ExprWriter.Value(
                        Multi.ofList(argument.whole(call.arguments().get(0).type())), true)
                : argument;
    }

    /** Whether the call's value is one of the arrays in its first argument. */
    static boolean passesArrays(AggregateCall call, ExprWriter expressions) {
        return call.routine().is(Routine.Trait.PASSES_ARRAYS)
                && expressions.write(call.arguments().get(0)).multi();
    }

    /** One value for each argument. The second is a key or a count, so arrays pass only through the others. */
    static List<String> wholeArguments(AggregateCall call, ExprWriter expressions) {
        boolean passes = passesArrays(call, expressions);
        List<Expr> given = call.arguments();
        return IntStream.range(0, given.size())
                .mapToObj(i ->
                        passes && i != 1 ? expressions.write(given.get(i)).asMulti() : expressions.single(given.get(i)))
                .toList();
    }

    static String template(AggregateCall call) {
        return ((Routine.Template) call.routine().implementation()).sql();
    }

    /** What a row must satisfy for the call to see it. */
    static List<String> conditions(AggregateCall call, List<String> arguments, ExprWriter expressions) {
        List<String> conditions = new ArrayList<>();
        Exprs.conjuncts(call.filter()).forEach(condition -> conditions.add(expressions.truth(condition)));
        if (call.routine().is(Routine.Trait.SKIPS_NULLS)) {
            conditions.add(arguments.get(0) + " IS NOT NULL");
        }
        return conditions;
    }

    /** Arguments that are null where a condition fails, which does for a FILTER if the routine ignores nulls. */
    static List<String> nullUnless(List<String> conditions, List<String> arguments) {
        String passes = "(CASE WHEN " + String.join(" AND ", conditions) + " THEN ";
        return conditions.isEmpty()
                ? arguments
                : (arguments.isEmpty() ? List.of("1") : arguments)
                        .stream().map(argument -> passes + argument + " END)").toList();
    }

    static String filter(List<String> conditions) {
        return conditions.isEmpty() ? "" : " FILTER (WHERE " + String.join(" AND ", conditions) + ")";
    }
}
