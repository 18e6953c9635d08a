package dev.crossq.tests.benchmark;

import dev.crossq.tests.benchmark.Report.Timing;
import java.nio.file.Path;
import java.time.Duration;

/** A whole process for one small query, which is mostly start-up. */
record OneShots(Workbench bench, Report report) {
    private static final int WARM_UPS = 2;
    private static final String PUSHED = "source=logs | stats count() as n by service";
    private static final String NEEDS_DUCKDB = PUSHED + " | eventstats max(n) as most";

    void run(Duration delay) throws Exception {
        besideBareJvm("one-shot", PUSHED);
        besideBareJvm("one-shot with DuckDB", NEEDS_DUCKDB);
        DelayProxy.compare(bench, report, "one-shot", delay, crossq -> time(crossq, PUSHED));
    }

    private void besideBareJvm(String name, String query) throws Exception {
        if (report.wants(name)) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            ProcessBuilder bare = new ProcessBuilder(java, "-version").redirectErrorStream(true);
            report.add(
                    name,
                    time(bench.crossq(), query),
                    "`java -version`",
                    report.time(WARM_UPS, () -> Crossq.outputOf(bare)));
        }
    }

    private Timing<String> time(Crossq crossq, String query) throws Exception {
        return report.time(WARM_UPS, () -> crossq.run("--query", query));
    }
}
