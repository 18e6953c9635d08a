package dev.crossq.tests.file;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.crossq.tests.remote.Duck;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Joins that are rewritten for speed give what plain DuckDB gives. One key is frequent, and every column has nulls and ties. */
class InequalityJoinTest extends FolderTest {
    private static final List<String> CONDITIONS = List.of(
            "a.k = b.k AND b.x BETWEEN a.x AND a.x + 3",
            "a.k = b.k AND a.x > b.x",
            "a.k = b.k AND a.x <= b.x AND b.y > 20 AND a.y < 30",
            "a.k = b.k AND a.x < b.x AND a.y < b.y",
            "a.k = b.k AND a.x >= b.x AND (b.y IS NULL OR a.x < b.y)",
            "a.k = b.k AND (a.y IS NULL OR a.y <= b.x) AND b.x < a.x",
            "a.k = b.k AND a.x != b.x",
            "a.k = b.k AND abs(a.x - b.y) < 2",
            "a.k = b.k AND (b.x > a.x OR (b.x = a.x AND b.id > a.id))",
            "a.x - b.x BETWEEN -1 AND 2 AND a.k > b.k",
            "a.x >= b.y AND a.y > b.x AND a.id + b.id > 100",
            "a.x < b.y",
            "a.x = b.x OR a.x = b.y",
            "(a.x = b.x OR a.y = b.y OR a.id = b.x) AND a.id > b.id");
    private static final String DIGEST = "count(*), sum(a.id * 7), sum(b.id), sum(a.id * b.id)";

    @BeforeEach
    void writeRows() throws IOException {
        for (String side : List.of("a", "b")) {
            write(side + ".parquet", Duck.parquet("""
                SELECT i AS id, nullif('k' || greatest(hash(i, '@k') % 12, 7), 'k11') AS k,
                  nullif(hash(i, '@x') % 40, 5)::BIGINT AS x, nullif(hash(i, '@y') % 40, 9)::BIGINT AS y
                FROM range(250) t(i)""".replace("@", side)));
        }
    }

    private String plain(String sql) throws SQLException {
        try (Connection duck = Duck.open();
                Statement statement = duck.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT to_json([[*COLUMNS(*)]::BIGINT[]]) FROM (" + located(sql) + ")")) {
            row.next();
            return row.getString(1);
        }
    }

    private void assertSame(String sql) throws SQLException {
        assertEquals(plain(sql), rows(sql), sql);
    }

    @TestFactory
    Stream<DynamicTest> everyKindOfJoin() {
        return CONDITIONS.stream()
                .map(on -> DynamicTest.dynamicTest(on, () -> {
                    for (String kind : List.of("INNER", "LEFT", "RIGHT", "FULL")) {
                        assertSame("SELECT " + DIGEST + " FROM '@/a.parquet' a " + kind + " JOIN '@/b.parquet' b ON "
                                + on);
                    }
                    assertSame("SELECT " + DIGEST + " FROM '@/a.parquet' a, '@/b.parquet' b WHERE " + on);
                    String unmatched =
                            "SELECT count(*), sum(a.id) FROM '@/a.parquet' a WHERE NOT EXISTS (SELECT 1 FROM '@/b.parquet' b WHERE "
                                    + on + ")";
                    assertSame(unmatched);
                    String join = " left=a right=b on " + on + " '@/b.parquet' | stats ";
                    assertEquals(
                            plain(unmatched), rows("source='@/a.parquet' | anti join" + join + "count(), sum(id)"));
                    for (int max : List.of(1, 3)) {
                        assertEquals(
                                plain("SELECT " + DIGEST
                                        + " FROM '@/a.parquet' a LEFT JOIN LATERAL (FROM '@/b.parquet' b WHERE " + on
                                        + " ORDER BY b.id LIMIT " + max + ") b ON true"),
                                rows("source='@/a.parquet' | left join max=" + max + join + DIGEST));
                    }
                }));
    }

    @Test
    void aBandOfTimeKeepsTheOrderOfBothSides() throws IOException {
        write(
                "t.csv",
                "k,t\nx,2026-01-01 00:00:09\nx,2026-01-01 00:00:00\nx,2026-01-01 00:00:07.1\n"
                        .getBytes(StandardCharsets.UTF_8));
        assertEquals(
                "[[9,9],[9,7],[0,0],[7,9],[7,7]]",
                rows("SELECT second(a.t), second(b.t) FROM '@/t.csv' a JOIN '@/t.csv' b"
                        + " ON abs(timestampdiff(SECOND, a.t, b.t)) <= 1"));
    }

    @Test
    void anyElementOfAnArrayMeetsABound() throws IOException {
        write(
                "t.json",
                "{\"id\": 1, \"x\": [1, 9]} {\"id\": 2, \"x\": 5} {\"id\": 3, \"x\": [0, 0]}"
                        .getBytes(StandardCharsets.UTF_8));
        assertEquals(
                "[[1,1],[1,2],[2,1],[2,3]]",
                rows("source='@/t.json' | join max=2 left=a right=b on a.x > b.x '@/t.json' | fields id, b.id"));
    }
}
