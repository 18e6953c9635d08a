package dev.crossq.tests.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.QueryException;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.TestCluster;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A pipeline's answer is that of plain DuckDB, which shares neither the optimizer nor the SQL writer.
 * {@code -Dproperty.queries}, {@code -Dproperty.seed} and {@code -Dproperty.on} widen the run.
 */
class IndependentAnswerTest {
    /** "many" is large enough for a join to look ahead. */
    private static final Map<String, Integer> SIZES = Map.of("many", 2_100, "few", 24);

    private static final String FIELDS = """
        {"id": "long", "k": "keyword", "a": "long", "b": "long", "x": "double"}""";
    private static final String DRIFTED_FIELDS = """
        {"id": "integer", "k": {"type": "text", "fields": {"keyword": {"type": "keyword", "ignore_above": 4}}},
         "a": {"type": "long", "doc_values": false}, "b": "short", "x": "float"}""";

    private final TestCluster cluster = TestCluster.named(System.getProperty("property.on", "main"));
    private final TestCluster second = cluster == TestCluster.MAIN ? TestCluster.EU : cluster;

    @Test
    void pipelinesAgreeWithPlainSql() throws SQLException {
        long first = Long.getLong("property.seed", 1);
        List<String> mismatches = new ArrayList<>();
        try (Oracle oracle = new Oracle()) {
            load("many", oracle);
            load("few", oracle);
            for (long seed = first;
                    seed < first + Integer.getInteger("property.queries", 60) && mismatches.size() < 10;
                    seed++) {
                compare(seed, oracle, mismatches);
            }
        }
        assertThat(mismatches).isEmpty();
    }

    /** The rows go into one shard, and again into two indices with several shards and different mappings. */
    private void load(String table, Oracle oracle) throws SQLException {
        Random random = new Random(table.length());
        List<String> words = List.of("a", "b", "B", "c", "longer", "");
        List<String> documents = IntStream.range(0, SIZES.get(table))
                .mapToObj(id -> "{\"id\": " + id
                        + sometimes(random, "k", '"' + words.get(random.nextInt(words.size())) + '"')
                        + sometimes(random, "a", random.nextInt(25) - 5)
                        + sometimes(random, "b", random.nextInt(7) - 2)
                        + sometimes(random, "x", random.nextInt(40) / 4.0 - 2) + "}")
                .toList();
        int half = documents.size() / 2;
        new Index("twin_" + table)
                .fields(FIELDS)
                .documents(String.join("\n", documents))
                .load(cluster);
        new Index("twin_" + table + "_1")
                .fields(FIELDS)
                .settings("{\"number_of_shards\": 3}")
                .generate(half, documents::get)
                .load(cluster);
        new Index("twin_" + table + "_2")
                .fields(DRIFTED_FIELDS)
                .settings("{\"number_of_shards\": 2}")
                .generate(half, i -> documents.get(half + i))
                .load(second);
        oracle.load(table, "id BIGINT, k VARCHAR, a BIGINT, b BIGINT, x DOUBLE", documents);
    }

    private static String sometimes(Random random, String name, Object value) {
        return ", \"" + name + "\": " + (random.nextInt(7) == 0 ? null : value);
    }

    private void compare(long seed, Oracle oracle, List<String> mismatches) throws SQLException {
        Random random = new Random(new Random(seed).nextLong());
        boolean oneShard = random.nextBoolean();
        String source = oneShard ? "twin_@" : "twin_@_1, " + (second == cluster ? "" : "eu:") + "twin_@_2";
        TwinMaker maker = new TwinMaker(
                random, Map.of("many", source.replace("@", "many"), "few", source.replace("@", "few")), oneShard);
        TwinMaker.Twin twin = maker.make(random.nextInt(3) == 0 ? "few" : "many", 1 + random.nextInt(4));
        List<List<Object>> rows = oracle.rows("SELECT " + TwinMaker.COLUMNS + " FROM (" + twin.sql() + ") ORDER BY o");
        Options options = List.of(
                        new Options(), new Options(), new Options().pageSize(200), new Options().pushdown(false))
                .get((int) (seed % 4));
        List<String> expected = lines(rows, maker);
        List<String> actual;
        try {
            actual = lines(cluster.run(twin.ppl(), options).rows(), maker);
        } catch (QueryException e) {
            actual = List.of(e.getMessage());
        }
        String difference = Oracle.difference(expected, actual);
        if (difference != null) {
            mismatches.add("\nseed %d: %s\n  %s".formatted(seed, twin.ppl(), difference));
        }
    }

    private static List<String> lines(List<List<Object>> rows, TwinMaker maker) {
        List<String> lines = rows.stream().map(SameAnswerTest::text).toList();
        return maker.isOrdered() ? lines : lines.stream().sorted().toList();
    }
}
