package dev.crossq.engine.function.aggregate;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.ExtractedText;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ast.Expression;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts, sums, extremes and percentiles: the aggregates that clusters can compute too. */
public final class AggregateFunctions {
    /** The entry that stands for {@code p95}, {@code perc99.9} and their like. */
    public static final String PERCENTILE_SHORTCUT = "p95";

    private static final Pattern SHORTCUT = Pattern.compile("(?i)(?:p|(?:exact|upper)?perc)(\\d+(?:\\.\\d+)?)");
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
    private static final Type SHARE = new Type.Decimal(18, 16);

    /** With weights, a binary search finds the value at each of the two ranks that the fraction lies between. */
    private static final Routine INTERPOLATED =
            Routine.sql("percentile_cont", "quantile_cont({0}, {1})").orWeighted("""
            list_transform([list_sort(list({'value': {0}, 'weight': {2}}){tail})], lambda sorted:
                list_transform([list_transform(sorted, lambda entry: entry.weight)], lambda weights:
                    list_transform([{1} * CAST(list_sum(weights) - 1 AS DECIMAL(19))], lambda place:
                        list_transform([list_transform([floor(place), ceil(place)], lambda wanted: %s)], lambda ends:
                            ends[1] + (ends[2] - ends[1]) * CAST(place - floor(place) AS DOUBLE))[1])[1])[1])[1]""".formatted(Routines.VALUE_AT_RANK));

    private AggregateFunctions() {}

    public static boolean isPercentileShortcut(String name) {
        return SHORTCUT.matcher(name).matches();
    }

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.aggregate("count", "c")
                        .summary(
                                "Counts rows, or the values of an expression. Of several, it counts the rows where none is null.")
                        .example("source=novels | stats count(pages)", "4")
                        .bind("[value: any...] -> long", AggregateFunctions::count),
                FunctionEntry.aggregate("sum")
                        .summary("Adds the values; null if there are none.")
                        .example("source=novels | stats sum(pages)", "1000")
                        .build(
                                "value: number -> number",
                                (call, in) -> call.aggregate(
                                        Routines.sum(in.get(0).type()),
                                        in,
                                        Routines.sumType(in.get(0).type()))),
                FunctionEntry.aggregate("avg")
                        .summary("The mean of numbers, dates or times.")
                        .example("source=novels | stats avg(pages)", "250.0")
                        .build(
                                "value: number -> double",
                                (call, in) -> call.aggregate(
                                        Types.isFloating(in.get(0).type()) ? Routines.FLOATING_AVG : Routines.AVG,
                                        in,
                                        Scalar.DOUBLE))
                        .sql("value: timestamp -> timestamp", "avg({0})")
                        .sql("value: date -> date", "avg({0})")
                        .sql("value: time -> time", "avg({0})"),
                FunctionEntry.aggregate("min")
                        .summary("The least value.")
                        .example("source=novels | stats min(year)", "1815")
                        .build("value: any -> same", (call, in) -> extreme(call, Routines.MIN, in)),
                FunctionEntry.aggregate("max")
                        .summary("The greatest value.")
                        .example("source=novels | stats max(author)", "Wells")
                        .build("value: any -> same", (call, in) -> extreme(call, Routines.MAX, in)),
                FunctionEntry.aggregate("distinct_count", "dc")
                        .summary("Counts the distinct values, exactly.")
                        .example("source=novels | stats dc(author)", "3")
                        .build(
                                "value: any -> long",
                                (call, in) -> call.aggregateDistinct(
                                        Routines.COUNT, List.of(Typing.spread(in.get(0))), Scalar.LONG)),
                FunctionEntry.aggregate("distinct_count_approx", "approx_count_distinct")
                        .summary("Counts the distinct values, with the cluster's estimate where it has one.")
                        .example("source=novels | stats distinct_count_approx(author)", "3")
                        .build(
                                "value: any -> long",
                                (call, in) -> call.aggregate(
                                        Routines.ESTIMATED_DISTINCT, List.of(Typing.spread(in.get(0))), Scalar.LONG)),
                FunctionEntry.aggregate("percentile")
                        .summary(
                                "Of n sorted values, the one at index min(n-1, floor(n * percent / 100)), counting from 0.")
                        .example("source=novels | stats percentile(year, 20)", "1817")
                        .build(
                                "value: number, percent: const double, [compression: const double] -> same",
                                (call, in) -> percentile(
                                        call,
                                        in.get(0),
                                        Exprs.valueOf(in.get(1)),
                                        call.approximates() && in.size() < 3)),
                FunctionEntry.aggregate("percentile_approx")
                        .summary(
                                "A percentile, with the cluster's estimate where it has one. Asking for a compression gives the exact value.")
                        .example("source=novels | stats percentile_approx(pages, 50)", "250")
                        .build(
                                "value: number, percent: const double, [compression: const double] -> same",
                                (call, in) -> percentile(call, in.get(0), Exprs.valueOf(in.get(1)), in.size() < 3)),
                FunctionEntry.aggregate("percentile_cont")
                        .summary("SQL's percentile that interpolates between the two nearest values.")
                        .example("SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY pages) FROM novels", "212.5")
                        .build(
                                "value: double, fraction: const double -> double",
                                (call, in) -> quantile(call, INTERPOLATED, in)),
                FunctionEntry.aggregate("percentile_disc")
                        .summary("SQL's percentile that is the least value with that fraction of them at or below it.")
                        .example("SELECT percentile_disc(0.25) WITHIN GROUP (ORDER BY pages) FROM novels", "100")
                        .build(
                                "value: any, fraction: const double -> same",
                                (call, in) ->
                                        quantile(call, Routine.sql("percentile_disc", "quantile_disc({0}, {1})"), in)),
                FunctionEntry.aggregate("median")
                        .summary("The 50th percentile.")
                        .example("source=novels | stats median(year)", "1895")
                        .build(
                                "value: number -> same",
                                (call, in) -> percentile(call, in.get(0), 50L, call.approximates())),
                FunctionEntry.aggregate(PERCENTILE_SHORTCUT, "perc95")
                        .summary("A percentile by its number: any from p0 to p100, such as p50 or perc99.9.")
                        .example("source=novels | stats p95(pages)", "400")
                        .build(
                                "value: number -> same",
                                (call, in) -> percentile(
                                        call,
                                        in.get(0),
                                        SHORTCUT.matcher(call.name()).replaceFirst("$1"),
                                        call.approximates())));
    }

    private static Expr count(CallSite call) {
        boolean rows = call.size() == 0 || (call.size() == 1 && call.syntax(0) instanceof Expression.Star);
        List<Expr> values = rows
                ? List.of()
                : IntStream.range(0, call.size()).mapToObj(call::argument).toList();
        return call.aggregate(Routines.COUNT, values.size() > 1 ? List.of(combination(values)) : values, Scalar.LONG);
    }

    /** Text that differs where any of the values does, or null if one is null. */
    private static Expr combination(List<Expr> values) {
        String sql = IntStream.range(0, values.size())
                .mapToObj(i -> "to_json(CAST({" + i + "} AS VARCHAR))")
                .collect(Collectors.joining(" || ',' || "));
        return new Expr.Call(Routine.sql("combination of " + values.size(), sql), values, Scalar.KEYWORD);
    }

    /** SQL's own percentiles, which take a fraction. */
    private static Expr quantile(CallSite call, Routine routine, List<Expr> in) {
        if (!(Exprs.valueOf(in.get(1)) instanceof Double fraction && fraction >= 0 && fraction <= 1)) {
            throw call.error(call.name() + " takes a fraction between 0 and 1", null);
        }
        Expr value = Typing.spread(in.get(0));
        return call.aggregate(routine, List.of(value, call.typing().coerce(in.get(1), SHARE)), value.type());
    }

    private static Expr extreme(CallSite call, Routine routine, List<Expr> arguments) {
        Expr value = Typing.spread(arguments.get(0));
        return ExtractedText.extreme(
                value, routine.equals(Routines.MAX), key -> call.aggregate(routine, List.of(key), key.type()));
    }

    private static Expr percentile(CallSite call, Expr value, @Nullable Object given, boolean estimated) {
        BigDecimal percent = given == null ? null : Conversions.decimal(given);
        if (percent == null || percent.signum() < 0 || percent.compareTo(HUNDRED) > 0) {
            throw call.error("a percentile must be between 0 and 100", null);
        } else if (percent.compareTo(HUNDRED) == 0) {
            return extreme(call, Routines.MAX, List.of(value));
        }
        Expr share = call.typing()
                .coerce(new Expr.Literal(HUNDRED.subtract(percent).movePointLeft(2), Scalar.DOUBLE), SHARE);
        return call.aggregate(
                estimated ? Routines.ESTIMATED_PERCENTILE : Routines.PERCENTILE, List.of(value, share), value.type());
    }
}
