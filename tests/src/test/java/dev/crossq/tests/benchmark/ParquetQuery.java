package dev.crossq.tests.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.tests.benchmark.Report.Timing;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** What crossq adds to DuckDB: the same SQL over a large file, in a running shell and on an open JDBC connection. */
record ParquetQuery(Workbench bench, Report report) {
    private static final String NAME = "Parquet file";
    private static final int WARM_UPS = 2;

    void run(int rows, int seed) throws Exception {
        if (!report.wants(NAME)) {
            return;
        }
        String file = Workbench.quoted(bench.file("requests.parquet"));
        String query = "SELECT service, COUNT(*), SUM(bytes) FROM " + file + " WHERE status >= 500 GROUP BY service";
        try (Connection duckDb = Workbench.openDuckDb();
                Statement statement = duckDb.createStatement();
                Crossq.Shell shell = Crossq.WITHOUT_CLUSTER.shell()) {
            statement.execute("""
                    COPY (SELECT i AS id, 'service-' || (dice %% 40) AS service,
                            [200, 200, 200, 200, 200, 200, 301, 404, 500, 503][1 + (dice // 40 %% 10)::INT] AS status,
                            (dice // 400 %% 100000)::BIGINT AS bytes
                          FROM (SELECT i, hash(i, %s) AS dice FROM range(%s) AS numbers(i)))
                    TO %s (FORMAT parquet)""".formatted(seed, rows, file));
            Timing<JsonNode> ours = report.time(WARM_UPS, () -> shell.ask(query));
            Timing<JsonNode> theirs = report.time(WARM_UPS, () -> ask(statement, query));
            Benchmark.require(
                    Crossq.rowsOf(ours.result()).equals(Crossq.rowsOf(theirs.result())),
                    "DuckDB has another answer to " + query);
            report.add(NAME, ours, "DuckDB by JDBC", theirs);
        }
    }

    private static JsonNode ask(Statement statement, String query) throws SQLException {
        ArrayNode rows = Json.array();
        try (ResultSet row = statement.executeQuery(query)) {
            while (row.next()) {
                rows.addArray().add(row.getString(1)).add(row.getLong(2)).add(row.getLong(3));
            }
        }
        return Json.object("datarows", rows);
    }
}
