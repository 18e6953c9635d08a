package dev.crossq.tests.property;

import dev.crossq.tests.property.TwinMaker.Twin;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the questions that people ask of {@link Events}, each with a twin in DuckDB's own SQL. */
final class LogQueryMaker {
    /** @param ordered whether the order of its rows is determined */
    record Query(String statement, String sql, boolean ordered) {}

    private static final List<String> PLAIN_KEYS = List.of("service", "level", "status", "client", "path", "zone");

    private final Random random;
    private final LivedInWorld.Source source;
    private final int days;

    LogQueryMaker(Random random, LivedInWorld world) {
        this.random = random;
        source = world.source(random);
        days = world.days();
    }

    Query make() {
        return switch (random.nextInt(16)) {
            case 0 -> export();
            case 1, 2 -> topGroups();
            case 3 -> dedup();
            case 4, 5 -> sortedHead();
            case 6 -> eventStats();
            case 7 -> join();
            case 8 -> subsearch();
            case 9 -> inSql();
            default -> stats(rows());
        };
    }

    /** With no filter and one mapping, so that a single scan must find all of the indices. */
    Query everyRow() {
        return new Query("source=" + source.text() + " | fields id", "SELECT id FROM " + source.sql(), false);
    }

    /** The source, mostly with a filter. */
    private Twin rows() {
        return random.nextInt(4) == 0 ? new Twin("source=" + source.text(), source.sql()) : rows(condition(2));
    }

    private Twin rows(Twin condition) {
        return where(new Twin("source=" + source.text(), source.sql()), condition);
    }

    private static Twin where(Twin rows, Twin condition) {
        return new Twin(
                rows.ppl() + " | where " + condition.ppl(), "(FROM " + rows.sql() + " WHERE " + condition.sql() + ")");
    }

    private Query export() {
        Twin rows = rows();
        String columns = columns();
        return new Query(rows.ppl() + " | fields " + columns, "SELECT " + columns + " FROM " + rows.sql(), false);
    }

    private String columns() {
        return "id, "
                + String.join(
                        ", ",
                        some(
                                1 + random.nextInt(3),
                                List.of(
                                        "ts", "service", "bytes", "ratio", "client", "path", "tags", "codes", "zone",
                                        "_index")));
    }

    private Query stats(Twin rows) {
        List<Twin> metrics = IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(i -> metric())
                .toList();
        return grouped(rows, metrics, keys(random.nextInt(4)));
    }

    /** Its columns are m0, m1… and k0, k1…, and it comes in the order of the keys. */
    private static Query grouped(Twin rows, List<Twin> metrics, List<Twin> keys) {
        String from = rows.sql();
        for (int i = 0; i < keys.size(); i++) {
            from = "(SELECT *, " + keys.get(i).sql() + " AS k" + i + " FROM " + from + ")";
        }
        String ppl =
                rows.ppl() + " | stats " + listed(metrics, i -> metrics.get(i).ppl() + " as m" + i);
        String sql = "SELECT " + listed(metrics, i -> metrics.get(i).sql() + " AS m" + i);
        if (keys.isEmpty()) {
            return new Query(ppl, sql + " FROM " + from, true);
        }
        String names = listed(keys, i -> "k" + i);
        boolean timed = keys.get(0).ppl().startsWith("span(ts");
        return new Query(
                ppl + " by " + listed(keys, i -> keys.get(i).ppl() + " as k" + i),
                sql + ", " + names + " FROM " + from + (timed ? " WHERE ts IS NOT NULL" : "") + " GROUP BY " + names
                        + " ORDER BY " + names,
                true);
    }

    /** A span comes first. A row is in one group for each distinct element of an array. */
    private List<Twin> keys(int count) {
        List<Twin> keys = new ArrayList<>();
        if (count > 0 && random.nextInt(3) == 0) {
            keys.add(pick(List.of(
                    new Twin("span(ts, 1d)", "ts - ts % 86400000"),
                    new Twin("span(ts, 6h)", "ts - ts % 21600000"),
                    new Twin("span(ts, 15m)", "ts - ts % 900000"),
                    new Twin("span(bytes, 5000)", "bytes - bytes % 5000"))));
        }
        for (String field : some(
                count - keys.size(),
                List.of("service", "level", "status", "client", "path", "zone", "tags", "codes", "_index", "ratio"))) {
            keys.add(
                    new Twin(field, isArray(field) ? "unnest(coalesce(list_distinct(" + field + "), [NULL]))" : field));
        }
        return keys;
    }

    private Twin metric() {
        String number = pick(List.of("bytes", "bytes", "status", "ratio", "id"));
        String any = pick(List.of("client", "path", "zone", "bytes", "service", "ts"));
        return switch (random.nextInt(12)) {
            case 0 -> same("count(" + any + ")");
            case 1 -> same(pick(List.of("min(", "max(")) + any + ")");
            case 2, 3 -> same(pick(List.of("sum(", "avg(", "min(", "max(")) + number + ")");
            case 4 -> new Twin("dc(" + any + ")", "count(DISTINCT " + any + ")");
            case 5 -> {
                int percent = pick(List.of(0, 25, 50, 75, 95, 99, 100));
                yield new Twin(
                        "percentile(" + number + ", " + percent + ")",
                        "list_sort(list(%1$s) FILTER (%1$s IS NOT NULL))[1 + least(count(%1$s) - 1, count(%1$s) * %2$d / 100)]"
                                .formatted(number, percent));
            }
            case 6 ->
                pick(List.of(
                        new Twin("sum(codes)", "sum(list_sum(codes))"),
                        new Twin("max(codes)", "max(list_max(codes))"),
                        new Twin("count(codes)", "coalesce(sum(len(codes)), 0)"),
                        // An array that only repeats one text counts once.
                        new Twin("count(tags)", "coalesce(sum(if(list_unique(tags) = 1, 1, len(tags))), 0)"),
                        new Twin("dc(tags)", "len(list_distinct(flatten(coalesce(list(tags), []))))")));
            case 7 -> new Twin("latest(" + any + ", id)", "arg_max(" + any + ", id)");
            case 8 -> {
                Twin condition = condition(0);
                yield new Twin("count(eval(" + condition.ppl() + "))", "count(*) FILTER (" + condition.sql() + ")");
            }
            default -> same("count()");
        };
    }

    private Query topGroups() {
        int count = 1 + random.nextInt(12);
        if (random.nextInt(4) == 0) {
            Twin rows = rows();
            String key = pick(PLAIN_KEYS);
            return new Query(
                    rows.ppl() + " | top " + count + " usenull=false " + key,
                    "SELECT %1$s, count() AS n FROM %2$s WHERE %1$s IS NOT NULL GROUP BY 1 ORDER BY n DESC, 1 LIMIT %3$d"
                            .formatted(key, rows.sql(), count),
                    true);
        }
        List<Twin> keys = keys(1 + random.nextInt(2));
        Query groups = grouped(
                rows(),
                List.of(same(pick(List.of("count()", "count()", "sum(bytes)", "max(ratio)", "min(ts)")))),
                keys);
        String order = "m0" + pick(List.of(" desc", " desc", " asc")) + ", " + listed(keys, i -> "k" + i + " asc");
        return new Query(
                groups.statement() + " | sort " + order + " | head " + count,
                "FROM (" + groups.sql() + ") ORDER BY " + order + " LIMIT " + count,
                true);
    }

    /** Sort keys that leave no ties. An array sorts by its least element ascending, and by its greatest descending. */
    private Twin order() {
        List<String> fields = new ArrayList<>(some(
                        random.nextInt(3),
                        List.of("ts", "ts", "bytes", "ratio", "client", "path", "service", "zone", "codes", "tags"))
                .stream()
                .distinct()
                .toList());
        fields.add("id");
        List<Twin> keys = fields.stream()
                .map(field -> {
                    boolean down = random.nextBoolean();
                    String direction = down ? " desc" : " asc";
                    String value = isArray(field) ? (down ? "list_max(" : "list_min(") + field + ")" : field;
                    return new Twin(field + direction, value + direction);
                })
                .toList();
        return new Twin(
                listed(keys, i -> keys.get(i).ppl()),
                listed(keys, i -> keys.get(i).sql()));
    }

    private Query sortedHead() {
        Twin rows = rows();
        Twin order = order();
        if (random.nextInt(4) == 0) {
            String value = pick(List.of("bytes * 2", "bytes / 1024", "100 - ratio"));
            rows = new Twin(
                    rows.ppl() + " | eval v = " + value, "(SELECT *, " + value + " AS v FROM " + rows.sql() + ")");
            order = same(pick(List.of("v desc", "v asc")) + ", id asc");
        }
        return head(rows, order);
    }

    private Query head(Twin rows, Twin order) {
        int count = pick(List.of(1, 5, 20, 20, 300, 10_500));
        String columns = columns();
        return new Query(
                rows.ppl() + " | sort " + order.ppl() + " | head " + count + " | fields " + columns,
                "SELECT " + columns + " FROM " + rows.sql() + " ORDER BY " + order.sql() + " LIMIT " + count,
                true);
    }

    private Query dedup() {
        Twin rows = rows();
        Twin order = order();
        List<String> keys = some(1 + random.nextInt(2), PLAIN_KEYS);
        int kept = pick(List.of(1, 1, 3));
        String columns = columns();
        return new Query(
                "%s | sort %s | dedup %d %s | fields %s"
                        .formatted(rows.ppl(), order.ppl(), kept, String.join(", ", keys), columns),
                "SELECT %s FROM %s WHERE %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY %5$s) <= %6$d ORDER BY %5$s"
                        .formatted(
                                columns,
                                rows.sql(),
                                String.join(" IS NOT NULL AND ", keys) + " IS NOT NULL",
                                String.join(", ", keys),
                                order.sql(),
                                kept),
                true);
    }

    private Query eventStats() {
        Twin rows = rows();
        String keys = String.join(", ", some(1 + random.nextInt(2), PLAIN_KEYS));
        String total = pick(List.of("max(bytes)", "avg(bytes)", "count()", "min(bytes)", "count(client)"));
        Twin totalled = new Twin(
                rows.ppl() + " | eventstats " + total + " as total by " + keys,
                "(SELECT *, " + total + " OVER (PARTITION BY " + keys + ") AS total FROM " + rows.sql() + ")");
        Twin kept = where(
                totalled, same(pick(List.of("bytes = total", "bytes > 3 * total", "bytes <= total", "total < 30"))));
        return random.nextBoolean()
                ? head(kept, order())
                : grouped(kept, List.of(same("count()"), same("max(total)")), keys(random.nextInt(2)));
    }

    /** Joins the events to a summary of themselves. */
    private Query join() {
        Twin left = rows();
        String key = pick(List.of("client", "client", "path", "service", "status"));
        Query right = grouped(rows(condition(1)), List.of(same("count()")), List.of(same(key)));
        String kind = pick(List.of("inner", "inner", "left", "semi", "anti"));
        Twin joined = new Twin(
                "%s | %s join left=l right=r on l.%s = r.other [%s | rename k0 as other, m0 as seen]"
                        .formatted(left.ppl(), kind, key, right.statement()),
                "(FROM %s l %s JOIN (%s) r(seen, other) ON l.%s = r.other)"
                        .formatted(left.sql(), kind, right.sql(), key));
        boolean hasRight = kind.equals("inner") || kind.equals("left");
        return random.nextInt(3) == 0
                ? head(joined, order())
                : grouped(
                        joined,
                        List.of(same("count()"), same(hasRight ? "sum(seen)" : "sum(bytes)")),
                        keys(random.nextInt(2)));
    }

    private Query subsearch() {
        String field = pick(List.of("client", "path", "bytes", "ts"));
        Twin inner = where(rows(condition(1)), same(field + " is not null"));
        String not = pick(List.of("", "", "not "));
        String extreme = pick(List.of("max(", "min(")) + field + ")";
        Twin condition = random.nextInt(3) == 0
                ? new Twin(
                        field + " = [" + inner.ppl() + " | stats " + extreme + "]",
                        field + " = (SELECT " + extreme + " FROM " + inner.sql() + ")")
                : new Twin(
                        not + field + " in [" + inner.ppl() + " | fields " + field + "]",
                        not + field + " IN (SELECT " + field + " FROM " + inner.sql() + ")");
        return random.nextBoolean() ? stats(rows(condition)) : head(rows(condition), order());
    }

    private Query inSql() {
        String keys = String.join(", ", some(1 + random.nextInt(2), PLAIN_KEYS));
        String select = "SELECT " + keys + ", COUNT(*), "
                + pick(List.of("COUNT(DISTINCT client)", "COUNT(path)", "SUM(bytes)", "MAX(ts)")) + " FROM ";
        String rest = " GROUP BY " + pick(List.of(keys, keys + " HAVING COUNT(*) > 20", "ROLLUP (" + keys + ")"));
        Twin condition = condition(1);
        return new Query(
                select + "`" + source.text() + "` WHERE " + condition.ppl() + rest,
                select + source.sql() + " WHERE " + condition.sql() + rest,
                false);
    }

    /** In a syntax that crossq's two languages share. */
    private Twin condition(int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            Twin a = condition(depth - 1);
            Twin b = condition(depth - 1);
            String form = pick(List.of("(%s and %s)", "(%s and %s)", "(%s or %s)", "not (%s or %s)"));
            return new Twin(form.formatted(a.ppl(), b.ppl()), form.formatted(a.sql(), b.sql()));
        }
        String equality = pick(List.of(" = ", " = ", " != "));
        String comparison = pick(List.of(" < ", " <= ", " > ", " >= "));
        String tail = pick(List.of("", "", "", Events.LONG_TAIL));
        return switch (random.nextInt(13)) {
            case 9 -> {
                String pattern = pick(List.of("%after timeout%", "%retry after%", "% of _ %", "done", "%time-out"));
                yield pick(List.of(
                        same("message" + equality + "'" + pick(Events.MESSAGES) + "'"),
                        new Twin("message like '" + pattern + "'", "message ILIKE '" + pattern + "'")));
            }
            case 0 -> same("service" + equality + "'" + pick(Events.SERVICES) + "'");
            case 1 ->
                same(pick(List.of("level" + equality + "'" + pick(Events.LEVELS) + "'", "level in ('WARN', 'ERROR')")));
            case 2 -> same("zone" + equality + "'" + pick(Events.ZONES) + "'");
            case 3 ->
                same(pick(List.of("client", "path", "zone", "tags", "ts", "ratio"))
                        + pick(List.of(" is null", " is not null")));
            case 4 ->
                same(pick(List.of("client", "path"))
                        .transform(field -> field + pick(List.of(equality, comparison))
                                + (field.equals("path") ? "'/p/" : "'c") + random.nextInt(4) + tail + "'"));
            case 5 ->
                same(pick(List.of(
                        "client like 'c1%'", "client like '%tail'", "path like '/p/2%'", "path not like '%tail'")));
            case 6 ->
                same(pick(List.of(
                        "status" + equality + "200",
                        "status" + comparison + "404",
                        "bytes" + comparison + random.nextInt(9000),
                        "ratio" + comparison + random.nextInt(300) / 4.0)));
            case 7 -> {
                String tag = "'" + pick(Events.TAGS) + tail + "'";
                yield new Twin("tags" + equality + tag, "(list_contains(tags, " + tag + ")" + equality + "true)");
            }
            case 8 -> {
                String bound = comparison + random.nextInt(8);
                yield pick(List.of(
                        new Twin(
                                "codes" + bound,
                                (comparison.contains(">") ? "list_max" : "list_min") + "(codes)" + bound),
                        new Twin("tags like '%tail'", "list_bool_or([tag LIKE '%tail' FOR tag IN tags])")));
            }
            default -> {
                Instant time = Events.START.plus(random.nextInt(days * 1440), ChronoUnit.MINUTES);
                yield new Twin(
                        "ts" + comparison + "'"
                                + time.toString().replace("T", " ").replace("Z", "") + "'",
                        "ts" + comparison + time.toEpochMilli());
            }
        };
    }

    private static boolean isArray(String field) {
        return field.equals("tags") || field.equals("codes");
    }

    private static Twin same(String text) {
        return new Twin(text, text);
    }

    private static String listed(List<Twin> items, Function<Integer, String> item) {
        return IntStream.range(0, items.size()).boxed().map(item).collect(Collectors.joining(", "));
    }

    private List<String> some(int count, List<String> choices) {
        List<String> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
