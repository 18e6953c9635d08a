package dev.crossq.tests.benchmark;

import dev.crossq.tests.benchmark.Report.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Every row of a source to a file, in a small heap. Its rows' names start with {@code label}. */
record Exports(Workbench bench, Report report, String label, String source) {
    private static final int WARM_UPS = 1;
    private static final int HEAP_MEGABYTES = 256;

    void run(String elasticdump, Duration delay) throws Exception {
        Timing<?> scan = null;
        for (String format : List.of("NDJSON", "CSV", "Parquet")) {
            String name = label + " " + format;
            if (report.wants(name)) {
                if (scan == null) {
                    scan = report.time(WARM_UPS, new BareScan(bench.cluster(), source));
                }
                Timing<?> ours = export(bench.crossq(), format);
                report.add(name, ours, "bare scan", scan);
                if (elasticdump != null && format.equals("NDJSON")) {
                    report.add(name, ours, "elasticdump", dump(elasticdump));
                }
            }
        }
        DelayProxy.compare(bench, report, label + " NDJSON", delay, crossq -> export(crossq, "NDJSON"));
    }

    private Timing<?> export(Crossq crossq, String format) throws Exception {
        Path file = bench.file("logs." + format.toLowerCase(Locale.ROOT));
        Timing<?> timing = report.time(
                WARM_UPS,
                () -> crossq.inHeap(HEAP_MEGABYTES).run("--output", file.toString(), "--query", "source=" + source));
        checkAndDelete(file);
        return timing;
    }

    private Timing<?> dump(String command) throws Exception {
        Path file = bench.file("elasticdump.ndjson");
        ProcessBuilder dump = new ProcessBuilder(
                        "sh",
                        "-c",
                        command + " \"$@\"",
                        "elasticdump",
                        "--input=" + bench.cluster().endpoint() + "/" + source,
                        "--output=" + file,
                        "--limit=10000",
                        "--sourceOnly",
                        "--overwrite",
                        "--quiet")
                .redirectErrorStream(true);
        dump.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        Timing<?> timing = report.time(WARM_UPS, () -> Crossq.outputOf(dump));
        checkAndDelete(file);
        return timing;
    }

    private void checkAndDelete(Path file) throws IOException, SQLException {
        long stored = bench.cluster()
                .send("GET", "/" + source + "/_count", null)
                .path("count")
                .asLong();
        try (Connection duckDb = Workbench.openDuckDb();
                Statement statement = duckDb.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM " + Workbench.quoted(file))) {
            count.next();
            Benchmark.require(
                    count.getLong(1) == stored,
                    file.getFileName() + " has " + count.getLong(1) + " of " + stored + " rows");
        }
        Files.delete(file);
    }
}
