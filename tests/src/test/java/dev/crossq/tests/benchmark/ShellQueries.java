package dev.crossq.tests.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import dev.crossq.tests.benchmark.Report.Timing;
import java.util.List;

/** Queries in a running shell: those the cluster can answer alone, and those that leave work to the engine. */
record ShellQueries(Workbench bench, Report report, boolean plugin) {
    private static final int WARM_UPS = 3;

    /** A name, a colon and a query. Each has one right answer, with no ties and no sums of doubles. */
    private static final String QUERIES = """
            cluster count: source=logs | where status = 404 | stats count()
            cluster top 20: source=logs | where service = 'search' | sort - bytes, @timestamp | head 20 | fields bytes, host, path
            cluster groups: source=logs | stats count() as n, max(latency) as worst by method, geo.country
            cluster timeline: source=logs | where status >= 500 | stats count() as errors by span(@timestamp, 1h)
            cluster two clusters: source=logs, eu:logs | stats sum(bytes) as sent by status
            engine top groups: source=logs | stats count() as n by user | sort - n, user | head 10
            engine distinct count: source=logs | stats dc(user) as people by method
            engine percentile: source=logs | stats percentile(latency, 99) as p99 by service
            engine computed key: source=logs | eval band = floor(latency / 50) | stats count() as n by band
            engine rex: source=logs | rex field=message 'order=(?<digit>\\d)' | stats count() as n by digit
            engine join: source=logs | where status = 503 | join left=l right=u on l.user = u.user users | stats count() as n by age
            engine lookup: source=logs | where status = 404 | lookup users user | stats sum(bytes) as sent by plan
            engine subsearch: source=logs | where user in [source=users | where plan = 'team' and age > 70 | fields user] | stats count() by service
            engine eventstats: source=logs | eventstats max(bytes) as most by host | where bytes * 2 > most | stats count()
            engine streamstats: source=logs | where status >= 500 | sort @timestamp | streamstats max(latency) as worst by host | where latency = worst | stats count()
            engine dedup: source=logs | dedup host, path | stats count()
            """;

    /** Over daily indices. They run with {@code --trust-index}, since the plugin trusts the index too. */
    private static final String DAILY_QUERIES = """
            daily cluster latest: source=app-* | where log.level = 'ERROR' | sort - @timestamp | head 20 | fields @timestamp, error.type, message
            daily cluster sparse groups: source=app-* | stats count() as n by error.type
            daily cluster drifting field: source=app-* | stats count() as n by http.response.status_code
            daily cluster timeline: source=app-* | where like(url.path, '/cart/%') | stats count() as n by span(@timestamp, 6h)
            daily engine top paths: source=app-* | where isnotnull(url.path) | stats count() as n by url.path | sort - n, url.path | head 10
            daily engine percentile: source=app-* | stats percentile(event.duration, 99) as p99 by service.name
            daily engine distinct count: source=app-* | stats dc(user.name) as people by service.name
            daily engine text: source=app-* | where like(message, '%lost, asking again%') | stats count() as n by host.name
            daily engine latest of each: source=app-* | sort - @timestamp | dedup host.name | fields host.name, @timestamp
            """;

    void run() throws Exception {
        run(QUERIES);
        run(DAILY_QUERIES, "--trust-index");
    }

    private void run(String queries, String... flags) throws Exception {
        List<String[]> wanted = queries.lines()
                .map(line -> line.split(": ", 2))
                .filter(row -> report.wants(row[0]))
                .toList();
        if (wanted.isEmpty()) {
            return;
        }
        try (Crossq.Shell shell = bench.crossq().shell(flags)) {
            for (String[] row : wanted) {
                measure(shell, row[0], row[1]);
            }
        }
    }

    private void measure(Crossq.Shell shell, String name, String query) throws Exception {
        Timing<JsonNode> ours = report.time(WARM_UPS, this::emptyRequestCache, () -> shell.ask(query));
        List<String> rows = Crossq.rowsOf(ours.result());
        JsonNode fetched = Json.parse(bench.crossq().run("--no-pushdown", "--format", "jdbc", "--query", query));
        Benchmark.require(rows.equals(Crossq.rowsOf(fetched)), "--no-pushdown changes the answer to " + query);
        if (plugin) {
            Admin cluster = bench.cluster();
            String request = Json.text(Json.object().put("query", query));
            Timing<JsonNode> theirs = report.time(
                    WARM_UPS, this::emptyRequestCache, () -> cluster.send("POST", "/_plugins/_ppl", request));
            report.add(
                    name,
                    ours,
                    rows.equals(Crossq.rowsOf(theirs.result())) ? "SQL plugin" : "SQL plugin (another answer)",
                    theirs);
        } else {
            report.add(name, ours);
        }
    }

    /** Real queries have {@code now()} in them, and so never meet that cache. */
    private void emptyRequestCache() {
        bench.cluster().send("POST", "/_cache/clear?request=true", null);
    }
}
