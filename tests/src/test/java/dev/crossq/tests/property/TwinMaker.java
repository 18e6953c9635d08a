package dev.crossq.tests.property;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes pipelines, each with a twin in DuckDB's own SQL that takes one plain step at a time. Every step gives the
 * columns {@link #COLUMNS}, and in SQL also {@code o}, the row's place.
 */
final class TwinMaker {
    static final String COLUMNS = "id, k, a, b, x";

    /** One thing in both languages. */
    record Twin(String ppl, String sql) {}

    private final Random random;
    private final Map<String, String> sources;
    private final boolean storedOrder;
    private final List<String> commands = new ArrayList<>();
    private final List<String> tables = new ArrayList<>();
    private boolean ordered;
    private boolean inexact;

    /** {@code sources} has the indices for the tables "many" and "few". */
    TwinMaker(Random random, Map<String, String> sources, boolean storedOrder) {
        this.random = random;
        this.sources = sources;
        this.storedOrder = storedOrder;
        this.ordered = storedOrder;
    }

    Twin make(String table, int steps) {
        commands.add("source=" + sources.get(table));
        tables.add("SELECT *, id AS o FROM " + table);
        for (int i = 0; i < steps && !inexact; i++) {
            step(steps - 1);
        }
        StringBuilder sql = new StringBuilder(tables.get(0));
        tables.stream()
                .skip(1)
                .forEach(step -> sql.insert(0, "WITH t AS MATERIALIZED (")
                        .append(") SELECT * FROM (")
                        .append(step)
                        .append(")"));
        return new Twin(String.join(" | ", commands) + " | fields " + COLUMNS, sql.toString());
    }

    /** Whether the order of the rows is determined. */
    boolean isOrdered() {
        return ordered;
    }

    private void step(int depth) {
        String key = pick("k", "k", "a", "b", "k, b");
        String present =
                Stream.of(key.split(", ")).map(name -> name + " IS NOT NULL").collect(Collectors.joining(" AND "));
        switch (random.nextInt(16)) {
            case 0, 1 -> {
                String condition = condition(2);
                add("where " + condition, "SELECT * FROM t WHERE " + condition);
            }
            case 2 -> {
                String target = pick("a", "b");
                String value = number();
                add("eval " + target + " = " + value, "SELECT * REPLACE (" + value + " AS " + target + ") FROM t");
            }
            case 3 -> sort(ordered ? pick("k", "a", "b", "x", "k, x") : "b, id, k, a, x");
            case 4 -> head();
            case 5 -> {
                needOrder();
                int kept = 1 + random.nextInt(2);
                add(
                        "dedup " + kept + " " + key,
                        "SELECT * FROM t WHERE " + present + " QUALIFY row_number() OVER (PARTITION BY " + key
                                + " ORDER BY o) <= " + kept);
            }
            case 6 -> {
                String total = total();
                add(
                        "eventstats " + total + " as b by " + key,
                        "SELECT * REPLACE (" + total + " OVER (PARTITION BY " + key + ") AS b) FROM t");
                if (random.nextBoolean()) {
                    add("where a >= b", "SELECT * FROM t WHERE a >= b");
                }
            }
            case 7 -> {
                needOrder();
                String total = total();
                int rows = random.nextInt(4);
                add(
                        "streamstats window=" + rows + " global=false " + total + " as b by " + key,
                        "SELECT * REPLACE (" + total + " OVER (PARTITION BY " + key + " ORDER BY o ROWS "
                                + (rows == 0 ? "UNBOUNDED" : rows - 1) + " PRECEDING) AS b) FROM t");
            }
            case 8 -> {
                Twin other = other(pick("few", "few", "many"), depth);
                add(
                        "fields " + COLUMNS + " | append [" + other.ppl + "]",
                        numbered(
                                COLUMNS,
                                "part, o",
                                "(SELECT *, 0 AS part FROM t UNION ALL BY NAME SELECT *, 1 AS part FROM (" + other.sql
                                        + "))"));
            }
            case 9, 10 -> {
                join(depth);
                if (random.nextBoolean()) {
                    stats();
                }
            }
            case 11 -> subquery(depth);
            case 12 -> {
                String value = pick("a / 3", "2 - a", "a * 2 + 1", "b / -2");
                add("eval b = " + value, "SELECT * REPLACE (" + value + " AS b) FROM t");
                sort(ordered ? "b" : "b, id, k, a, x");
                head();
            }
            default -> stats();
        }
    }

    private void add(String command, String select) {
        commands.add(command);
        tables.add(select);
    }

    private static String numbered(String columns, String order, String from) {
        return "SELECT " + columns + ", row_number() OVER (ORDER BY " + order + ") AS o FROM " + from;
    }

    private void needOrder() {
        if (!ordered) {
            sort("id, k, a, b, x");
        }
    }

    private void sort(String fields) {
        String keys = Stream.of(fields.split(", "))
                .map(name -> name + pick(" asc", " desc"))
                .collect(Collectors.joining(", "));
        add("sort " + keys, numbered(COLUMNS, keys + ", o", "t"));
        ordered = true;
    }

    private void head() {
        needOrder();
        int count = 1 + random.nextInt(30);
        int offset = random.nextInt(3) * random.nextInt(10);
        add("head " + count + " from " + offset, "SELECT * FROM t ORDER BY o LIMIT " + count + " OFFSET " + offset);
    }

    /** A pipeline whose rows have an order if this one's do. */
    private Twin other(String table, int depth) {
        TwinMaker maker = new TwinMaker(random, sources, storedOrder);
        Twin twin = maker.make(table, random.nextInt(Math.min(depth, 2) + 1));
        ordered &= maker.ordered;
        return maker.inexact ? other(table, 0) : twin;
    }

    private void join(int depth) {
        String table = pick("few", "many");
        Twin other = other(table, depth);
        String kind = pick("inner", "left", "right", "full", "semi", "anti");
        String on = (table.equals("many")
                        ? pick("l.id", "l.a") + " = r.id2"
                        : pick("l.id = r.id2", "l.a = r.a2", "l.b = r.id2 and l.k = r.k2"))
                + pick("", "", " and l.a > 1", " and r.b2 > 0", " and l.b < r.b2");
        boolean both = !kind.equals("semi") && !kind.equals("anti");
        String k = both ? pick("k", "k2", "coalesce(k2, k)") : "k";
        String b = both ? pick("b2", "a2", "b + b2") : "b";
        add(
                kind + " join left=l right=r on " + on + " [" + other.ppl
                        + " | rename id as id2, k as k2, a as a2, b as b2, x as x2] | eval k = " + k + ", b = " + b
                        + " | fields " + COLUMNS,
                numbered(
                        "id, " + k + " AS k, a, " + b + " AS b, x",
                        both ? "l.o, r.o2" : "l.o",
                        "t l " + kind + " JOIN (SELECT " + COLUMNS + ", o FROM (" + other.sql
                                + ")) r(id2, k2, a2, b2, x2, o2) ON " + on));
        ordered &= !kind.equals("right") && !kind.equals("full");
    }

    private void subquery(int depth) {
        Twin other = other("few", depth);
        String inner = "[" + other.ppl + " | rename k as k2, a as a2, b as b2 | ";
        String from = " FROM (SELECT k AS k2, a AS a2, b AS b2, o AS o2 FROM (" + other.sql + ")) ";
        String link = pick("where b2 > 0", "where k2 = k", "where a2 > b", "where k2 = k and b2 != b");
        String not = pick("", "not ");
        switch (random.nextInt(ordered ? 4 : 3)) {
            case 0 ->
                add(
                        "where " + not + "a in " + inner + link + " | fields a2]",
                        "SELECT * FROM t WHERE " + not + "a IN (SELECT a2" + from + link + ")");
            case 1 ->
                add(
                        "where " + not + "exists " + inner + link + "]",
                        "SELECT * FROM t WHERE " + not + "EXISTS (SELECT 1" + from + link + ")");
            case 2 -> {
                String total = pick("count()", "max(a2)", "sum(b2)");
                add(
                        "eval b = " + inner + link + " | stats " + total + "]",
                        "SELECT * REPLACE ((SELECT " + total + from + link + ") AS b) FROM t");
            }
            default ->
                add(
                        "eval b = " + inner + link + " | head 1 | fields a2]",
                        "SELECT * REPLACE ((SELECT a2" + from + link + " ORDER BY o2 LIMIT 1) AS b) FROM t");
        }
    }

    private void stats() {
        String key = pick("k", "k", "upper(k)", "case when a > 1 then 'many' else k end", "cast(b % 3 as string)");
        Twin a = whole();
        Twin b = whole();
        String x = pick(
                "max(x)", "sum(x)", "sum(x * 2)", "sum(x * a)", "avg(a)", "avg(x + b)", "var_pop(a)", "stddev_samp(x)");
        inexact = !x.startsWith("max") && !x.startsWith("sum");
        add(
                "eval k = " + key + " | stats count() as id, " + a.ppl + " as a, " + b.ppl + " as b, " + x
                        + " as x by k",
                numbered(
                        "count() AS id, k, " + a.sql + " AS a, " + b.sql + " AS b, " + x + " AS x",
                        "k",
                        "(SELECT * REPLACE (" + key + " AS k) FROM t) GROUP BY k"));
        ordered = true;
    }

    /** An aggregate whose value is a whole number. */
    private Twin whole() {
        String value = random.nextBoolean() ? pick("a", "b") : number();
        String present = " FILTER (WHERE " + value + " IS NOT NULL)";
        int percent = List.of(0, 1, 50, 90, 100).get(random.nextInt(5));
        return switch (random.nextInt(ordered ? 7 : 5)) {
            case 0 -> new Twin("dc(" + value + ")", "count(DISTINCT " + value + ")");
            case 1 ->
                new Twin(
                        "percentile(" + value + ", " + percent + ")",
                        "list_sort(list(%1$s)%2$s)[1 + least(count(%1$s) - 1, count(%1$s) * %3$d / 100)]"
                                .formatted(value, present, percent));
            case 5 -> {
                String end = pick("first(", "last(");
                yield new Twin(end + value + ")", end + value + " ORDER BY o)" + present);
            }
            case 6 ->
                new Twin(
                        "latest(" + value + ", x)",
                        "first(" + value + " ORDER BY x DESC, o) FILTER (WHERE x + (" + value + ") IS NOT NULL)");
            default -> {
                String total = total();
                yield new Twin(total, total);
            }
        };
    }

    private String total() {
        return random.nextInt(6) == 0
                ? "count()"
                : pick("count(", "sum(", "min(", "max(") + (random.nextBoolean() ? pick("a", "b") : number()) + ")";
    }

    private String number() {
        return pick(
                "a * 2",
                "a / 3",
                "1 - b",
                "a % 4",
                "a + b",
                "a / b",
                "coalesce(a, b, 0)",
                "abs(b)",
                "case when " + condition(0) + " then a end",
                "case when " + condition(0) + " then 1 else 0 end");
    }

    private String condition(int depth) {
        if (depth > 0 && random.nextBoolean()) {
            return pick("(", "not (") + condition(depth - 1) + pick(" and ", " or ") + condition(depth - 1) + ")";
        }
        Supplier<String> comparison = () -> pick(" = ", " != ", " < ", " <= ", " > ", " >= ");
        return switch (random.nextInt(5)) {
            case 0 -> pick("k", "a", "b", "x") + pick(" is null", " is not null", " is not null");
            case 1 -> "k" + comparison.get() + pick("'a'", "'b'", "'longer'", "'B'");
            case 2 -> pick("a", "b") + pick(" in (1, 2, 7)", " not in (0, 3)", " between -1 and 4");
            default -> {
                String value = pick("a", "b", "x", "a / 2", "b * 2", "a + b", "id % 7");
                yield value + comparison.get() + pick("0", "1", "3", value.contains("/") ? "2" : "2.5", "b");
            }
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
