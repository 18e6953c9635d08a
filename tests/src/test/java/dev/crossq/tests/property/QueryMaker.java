package dev.crossq.tests.property;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes queries over a {@link World} whose answers, and their order, are fully determined. {@code @} is the source. */
final class QueryMaker {
    private static final Map<World.Kind, List<String>> CONSTANTS = Map.of(
            World.Kind.WORD,
                    List.of(
                            "'a'",
                            "'A'",
                            "'b'",
                            "'ab'",
                            "''",
                            "'É'",
                            "'é'",
                            "'12'",
                            "'abcdefgh'",
                            "'abc defg'",
                            "'zz'",
                            "'ｚ'"),
            World.Kind.INTEGER,
                    List.of(
                            "0",
                            "1",
                            "2",
                            "5",
                            "7",
                            "-1",
                            "2.5",
                            "300",
                            "3000000000",
                            "9007199254740993",
                            "9007199254740992",
                            "1 + 1",
                            "99999999999999999999"),
            World.Kind.FRACTION, List.of("0", "0.5", "0.1", "2", "-1.5", "2.5", "10.25"),
            World.Kind.TIME,
                    List.of(
                            "'2024-03-10 07:00:00'",
                            "'2024-03-10T06:59:59.999Z'",
                            "'2024-03-02'",
                            "'2024-03-10T06:59:59.9995Z'",
                            "'1969-12-31'",
                            "'2024-11-03 01:30:00'",
                            "date('2024-03-10')"),
            World.Kind.TRUTH, List.of("true", "false"),
            World.Kind.ADDRESS, List.of("'10.0.0.9'", "'10.0.0.10'", "'2001:db8::1'", "'8.8.8.8'"));

    private final Random random;

    QueryMaker(long seed) {
        random = new Random(seed);
    }

    String next() {
        String start = "source=@" + (random.nextInt(4) > 0 ? " | where " + condition(2) : "");
        String head = random.nextBoolean()
                ? " | head " + (1 + random.nextInt(8)) + (random.nextInt(4) == 0 ? " from 2" : "")
                : "";
        String field = field().name();
        String other = field().name();
        return switch (random.nextInt(14)) {
            case 0, 1 -> start + " | sort id | fields id, " + field;
            case 2, 3 ->
                start + " | sort " + pick("", "- ") + field + ", " + pick("", "- ") + other + ", id" + head
                        + " | fields id, " + field().name();
            case 4 -> start + " | stats " + metrics();
            case 5, 6, 7 ->
                start + " | stats " + metrics() + " by " + key("g") + (random.nextBoolean() ? ", " + key("h") : "")
                        + pick("", "", " | sort - g") + head;
            case 8 ->
                start + " | eventstats " + pick("count()", "max(n)", "sum(o.m)", "avg(n)") + " as e by " + field
                        + pick("", " | where n >= e", " | where e > 2") + " | sort id" + head + " | fields id, e";
            case 9 ->
                start
                        + pick(
                                " | dedup " + field + " | stats count()",
                                " | sort " + pick("", "- ") + other + ", id | dedup " + field + " | fields id",
                                " | sort " + pick("", "- ") + other + ", id | dedup 2 " + field + " | fields id",
                                " | eval e = " + pick("n / 3", "0.5 - x", "o.m * 2") + " | sort " + pick("", "- ")
                                        + "e, id | head 4 | fields id, e");
            case 10 ->
                start + " | where " + pick("", "not ") + field + " in [source=@ | where " + condition(0) + " | fields "
                        + field + "] | sort id | fields id";
            case 11 ->
                start + " | " + pick("inner", "left", "left semi", "left anti") + " join left=l right=r on l." + field
                        + " = r.j [source=@ | where " + condition(0) + " | eval j = " + field + " | fields j] | stats "
                        + metrics() + " by " + key("g");
            case 12 ->
                start + " | insist " + pick("n", "o.m", "big", "s") + "::long | where "
                        + condition(0).replaceAll("\\bs\\b", "k") + " | stats count(), sum(n) by o.m";
            default ->
                "SELECT DISTINCT " + field + " IS NULL AS a, " + other + " AS b FROM @ WHERE "
                        + pick("n > 1", "k <> 'a'", "NOT (s LIKE 'a%')") + " ORDER BY 1, 2 "
                        + pick("", "DESC", "NULLS LAST");
        };
    }

    private String metrics() {
        return IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(i -> metric() + " as m" + i)
                .collect(Collectors.joining(", "));
    }

    private String metric() {
        String number = pick("n", "x", "o.m", "big");
        return switch (random.nextInt(11)) {
            case 0, 1 -> "count()";
            case 2 -> pick("count", "dc") + "(" + field().name() + ")";
            case 3 -> pick("min", "max") + "(" + field().name() + ")";
            case 4, 5 -> pick("sum", "avg") + "(" + number + ")";
            case 6 -> pick("median", "p90", "p1", "var_pop", "stddev_samp") + "(" + number + ")";
            case 7 -> "count(eval(" + condition(0) + "))";
            case 8 -> pick("earliest", "latest") + "(" + field().name() + ", id)";
            default ->
                pick("sum(", "avg(", "max(", "min(", "count(", "median(")
                        + pick("n * 2", "x / 4", "1 - n / 2", "if(k = 'a', 1, 0)", "if(" + condition(0) + ", n, null)")
                        + ")";
        };
    }

    private String key(String name) {
        String key = switch (random.nextInt(6)) {
            case 0 -> "span(" + pick("n, 5", "x, 2", "x, 0.5", "big, 10", "o.m, 3") + ")";
            case 1 ->
                "span(" + pick("t", "day") + ", " + pick("1h", "30m", "7m", "1d", "2d", "1w", "1M", "1q", "1y") + ")";
            default -> null;
        };
        return key != null ? key + " as " + name : name.equals("g") ? "g" : "h";
    }

    /** The query with the plain keys g and h defined. */
    String complete() {
        String query = next();
        String keys = Stream.of("g", "h")
                .filter(name -> query.matches(".*(by|,) " + name + "\\b.*"))
                .map(name -> " | eval " + name + " = "
                        + (random.nextInt(4) > 0
                                ? field().name()
                                : pick(
                                        "n % 2",
                                        "upper(k)",
                                        "hour(t)",
                                        "n > 1",
                                        "isnull(s)",
                                        "coalesce(s, k)",
                                        "x / 2",
                                        "n / 3",
                                        "floor(x / 0.3)",
                                        "if(n > 1, 'many', 'few')",
                                        "case(s = 'a', 1, f, 2)")))
                .collect(Collectors.joining());
        int last = query.lastIndexOf(" | stats ");
        return last < 0 ? query : query.substring(0, last) + keys + query.substring(last);
    }

    private String condition(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return random.nextInt(4) == 0
                    ? "not (" + condition(depth - 1) + ")"
                    : "(" + condition(depth - 1) + pick(" and ", " or ") + condition(depth - 1) + ")";
        }
        World.Field field = field();
        String name = field.name();
        Supplier<String> constant = () -> pick(CONSTANTS.get(field.kind()).toArray(String[]::new));
        return switch (random.nextInt(8)) {
            case 0 -> pick("isnull(", "isnotnull(") + name + ")";
            case 1 ->
                name + pick(" in (", " not in (") + constant.get() + ", " + constant.get() + pick(")", ")", ", null)");
            case 2 -> name + " between " + constant.get() + " and " + constant.get();
            case 3 ->
                switch (field.kind()) {
                    case WORD ->
                        "like(" + name + ", "
                                + pick("'a%'", "'%B%'", "'_'", "'é'", "'a\\%'", "'a*'", "'is'", "'%'", "'abc%'")
                                + pick(")", ", true)");
                    case ADDRESS -> "cidrmatch(" + name + ", " + pick("'10.0.0.0/8'", "'2001:db8::/32'") + ")";
                    default -> name + " = " + constant.get();
                };
            case 4 -> {
                String value = pick("n * 2", "3 - x", "n / 2", "x / 0.5", "floor(x) + 1", "big / -7");
                // To compare a quotient of whole numbers with a fraction is an error.
                yield value
                        + pick(" = ", " != ", " < ", " >= ")
                        + pick("0", "1", "2", value.matches("(n|big) /.*") ? "-1" : "0.2", "-3", "5.0");
            }
            default -> name + pick(" = ", " != ", " < ", " <= ", " > ", " >= ") + constant.get();
        };
    }

    private World.Field field() {
        return World.FIELDS.get(random.nextInt(World.FIELDS.size()));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
