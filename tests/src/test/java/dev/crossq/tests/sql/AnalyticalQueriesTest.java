package dev.crossq.tests.sql;

import static dev.crossq.tests.harness.TestCluster.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.grammar.StatementSplitter;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.remote.Duck;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs long queries on a cluster, and the very same text on DuckDB over the same rows. */
class AnalyticalQueriesTest {
    private static final Random RANDOM = new Random(7);
    private static Connection oracle;

    /** A column, with its type in a mapping, and its value in each row. */
    private record Field(String name, String type, IntFunction<Object> value) {}

    @BeforeAll
    static void load() throws SQLException {
        oracle = Duck.open();
        try (Statement statement = oracle.createStatement()) {
            statement.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
        }
        Field id = new Field("id", "long", row -> row);
        table("an_nation", 6, id, named("n"), word("region", "r", 3));
        table("an_supplier", 15, id, named("s"), number("nation", 6));
        table(
                "an_customer",
                120,
                id,
                named("c"),
                number("nation", 6),
                word("segment", "g", 4),
                new Field("balance", "double", row -> RANDOM.nextInt(4000) / 4.0 - 200));
        table(
                "an_part",
                60,
                id,
                number("size", 50),
                new Field(
                        "kind",
                        "keyword",
                        row -> List.of("plain steel", "plain tin", "brushed steel")
                                .get(row % 3)));
        table(
                "an_stock",
                240,
                new Field("part", "long", row -> row / 4),
                number("supplier", 15),
                number("units", 60),
                money("cost"));
        table("an_order", 400, id, number("customer", 100), word("priority", "p", 4), day("placed"));
        table(
                "an_line",
                1600,
                number("ord", 400),
                number("part", 60),
                number("supplier", 15),
                number("quantity", 50),
                money("price"),
                new Field("discount", "double", row -> row % 11 == 0 ? null : RANDOM.nextInt(4) / 16.0),
                word("flag", "f", 3),
                word("mode", "m", 4),
                day("shipped"));
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    @TestFactory
    Stream<DynamicTest> answersMatchDuckDb() throws IOException {
        try (InputStream script = getClass().getResourceAsStream("/sql/analytical.sql")) {
            List<String> queries =
                    new StatementSplitter().feed(new String(script.readAllBytes(), StandardCharsets.UTF_8));
            return IntStream.range(0, queries.size())
                    .mapToObj(i -> DynamicTest.dynamicTest("query " + (i + 1), () -> compare(queries.get(i))));
        }
    }

    private static void compare(String query) throws SQLException {
        List<List<Object>> expected = new ArrayList<>();
        try (Statement statement = oracle.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    row.add(rows.getObject(column));
                }
                expected.add(row);
            }
        }
        assertThat(expected).as("the query is to select something").isNotEmpty();
        for (boolean pushdown : List.of(true, false)) {
            assertThat(comparable(
                            MAIN.run(query, new Options().pushdown(pushdown)).rows()))
                    .as(query)
                    .isEqualTo(comparable(expected));
        }
    }

    private static List<List<String>> comparable(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof Number number
                                ? String.format(Locale.ROOT, "%.9e", number.doubleValue())
                                : String.valueOf(value))
                        .toList())
                .toList();
    }

    private static void table(String name, int size, Field... fields) throws SQLException {
        List<String> documents = new ArrayList<>();
        StringJoiner tuples = new StringJoiner(", ");
        for (int row = 0; row < size; row++) {
            StringJoiner document = new StringJoiner(", ", "{", "}");
            StringJoiner tuple = new StringJoiner(", ", "(", ")");
            for (Field field : fields) {
                Object value = field.value().apply(row);
                String literal = value instanceof String ? "'" + value + "'" : String.valueOf(value);
                document.add("'" + field.name() + "': " + literal);
                tuple.add(literal);
            }
            documents.add(document.toString().replace('\'', '"'));
            tuples.add(tuple.toString());
        }
        String mapping = Stream.of(fields)
                .map(field -> "\"" + field.name() + "\": \"" + field.type() + "\"")
                .collect(Collectors.joining(", ", "{", "}"));
        new Index(name).fields(mapping).generate(size, documents::get).load(MAIN);
        String columns = Stream.of(fields)
                .map(field -> field.name() + " " + field.type().replace("keyword", "varchar"))
                .collect(Collectors.joining(", "));
        try (Statement statement = oracle.createStatement()) {
            statement.execute("CREATE TABLE " + name + " (" + columns + "); INSERT INTO " + name + " VALUES " + tuples);
        }
    }

    private static Field named(String prefix) {
        return new Field("name", "keyword", row -> prefix + row);
    }

    private static Field word(String name, String prefix, int kinds) {
        return new Field(
                name, "keyword", row -> prefix + (name.equals("region") ? row % kinds : RANDOM.nextInt(kinds)));
    }

    private static Field number(String name, int bound) {
        return new Field(name, "long", row -> RANDOM.nextInt(bound));
    }

    /** Quarters add up exactly, so that ties are ties in both engines. */
    private static Field money(String name) {
        return new Field(name, "double", row -> RANDOM.nextInt(40_000) / 4.0);
    }

    private static Field day(String name) {
        return new Field(
                name,
                "date",
                row -> LocalDate.of(2025, 1, 1).plusDays(RANDOM.nextInt(365)).toString());
    }
}
