package dev.crossq.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Listener;
import dev.crossq.engine.FileSettings;
import dev.crossq.engine.file.SourceFile;
import dev.crossq.engine.file.remote.RemoteHosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB reads from a partial copy what it would read from the file, and never takes a hole for data. */
class SparseCopyTest {
    private static final long ALL = Long.MAX_VALUE;
    private static final String ROWS = """
            SELECT i AS id, 'word' || i // 1000 * 2 AS word, md5(i::VARCHAR) AS "a, b", [i, NULL, i * i] AS list,
                   {'id': hash(i), 'word': ['w' || i % 7]} AS struct, map(['k' || i % 3], [hash(-i)]) AS map
            FROM range(20480) t(i)""";

    private final FileServer server = new FileServer();
    private final RemoteHosts hosts = new RemoteHosts(FileSettings.DEFAULT);
    private final Connection duck = Duck.open();

    @TempDir
    Path folder;

    private Path original;

    SparseCopyTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        try (server;
                hosts) {
            duck.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION uncompressed", "COMPRESSION zstd, PARQUET_VERSION v2"})
    void eachColumnIsWholeAndTheOthersFailRatherThanReadAsZeros(String options) throws Exception {
        byte[] bytes = Duck.parquet(ROWS, "ROW_GROUP_SIZE 4096", options);
        for (String column : List.of("id", "word", "a, b", "list", "struct", "map")) {
            Path copy = serve(bytes).need(Set.of(column), ALL);
            String sql = "SELECT sum(hash(\"" + column + "\", file_row_number)) FROM read_parquet(FILE)";
            assertSame(sql, copy);
            String other = column.equals("a, b") ? "struct" : "\"a, b\"";
            assertThatThrownBy(() -> Duck.value(duck, "SELECT sum(hash(" + other + ")) FROM FILE", copy))
                    .isInstanceOf(SQLException.class);
        }
    }

    @Test
    void theCopyNamesNoBloomFilter() throws Exception {
        Path copy = serve(Duck.parquet(ROWS, "ROW_GROUP_SIZE 4096")).need(Set.of("word"), ALL);
        String filters = "SELECT count(bloom_filter_offset) FROM parquet_metadata(FILE)";
        assertThat(Duck.value(duck, filters, original)).isNotEqualTo("0");
        assertThat(Duck.value(duck, filters, copy)).isEqualTo("0");
        assertThat(Duck.value(duck, "SELECT count(*) FROM FILE WHERE word = 'word4'", copy))
                .isEqualTo("1000");
        assertThat(Duck.value(duck, "SELECT count(*) FROM FILE WHERE word = 'word3'", copy))
                .isEqualTo("0");
    }

    @Test
    void aLaterReadGetsACopyOfItsOwnAndFetchesOnlyWhatIsNew() throws Exception {
        SourceFile file = serve(Duck.WIDE);
        Path few = file.need(Set.of("c1"), 10_241);
        assertThat(Duck.value(duck, "SELECT count(c1 % 2) FROM FILE", few)).isEqualTo("20480");
        byte[] asHandedOut = Files.readAllBytes(few);
        assertSame("SELECT sum(c1) FROM FILE", file.need(Set.of("c1"), ALL));
        assertSame("SELECT sum(c1 - c2) FROM FILE", file.need(Set.of("c1", "c2"), ALL));
        assertSame("SELECT count(*) FROM FILE", file.need(Set.of(), ALL));
        assertThat(server.sent.get()).isLessThan(Duck.WIDE.length * 11L / 100);
        assertThat(Files.mismatch(file.whole(), original)).isEqualTo(-1);
        assertThat(Files.readAllBytes(few)).isEqualTo(asHandedOut);
    }

    @Test
    void aFooterMayBeLongerThanTheFirstRequest() throws Exception {
        byte[] bytes = Duck.parquet(ROWS, "KV_METADATA {note: '" + "x".repeat(200_000) + "'}");
        assertSame("SELECT sum(id) FROM FILE", serve(bytes).need(Set.of("id"), ALL));
    }

    private SourceFile serve(byte[] bytes) throws IOException {
        original = Files.write(Files.createTempFile(folder, "original", ".parquet"), bytes);
        server.files.put("/f.parquet", bytes);
        return hosts.store(new Activity(Listener.SILENT, false), () -> folder)
                .find(server.url("/f.parquet"))
                .get(0);
    }

    private void assertSame(String sql, Path copy) throws SQLException {
        assertThat(Duck.value(duck, sql, copy)).isNotNull().isEqualTo(Duck.value(duck, sql, original));
    }
}
