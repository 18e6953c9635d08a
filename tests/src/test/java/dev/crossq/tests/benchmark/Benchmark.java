package dev.crossq.tests.benchmark;

import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code tests/benchmark}. It is no test: its figures depend on the machine. */
@Command(
        name = "tests/benchmark",
        sortOptions = false,
        showDefaultValues = true,
        description =
                "Times ./crossq beside its peers, checks its answers, and prints the medians as a Markdown table.")
public final class Benchmark implements Callable<Integer> {
    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "Rows to generate in logs; eu:logs gets 30%% of that, and app-* half.")
    int rows = 1_000_000;

    @Option(names = "--file-rows", paramLabel = "N", description = "Rows to generate in the Parquet file.")
    int fileRows = 50_000_000;

    @Option(names = "--seed", paramLabel = "N", description = "Picks the generated data.")
    int seed = 1;

    @Option(
            names = "--endpoint",
            paramLabel = "URL",
            description = "Start no nodes, and read logs, eu:logs, users and app-* from this OpenSearch cluster.")
    URI endpoint;

    @Option(names = "--plugin", description = "Time the SQL plugin too, which --endpoint must have.")
    boolean plugin;

    @Option(
            names = "--elasticdump",
            paramLabel = "COMMAND",
            description = "Time elasticdump too, as this shell command starts it.")
    String elasticdump;

    @Option(
            names = "--delay",
            paramLabel = "Nms",
            description = "What the rows named 'delayed' add to each round trip.")
    String delay = "50ms";

    @Option(names = "--match", paramLabel = "REGEX", description = "Only the rows in whose name this is found.")
    Pattern match = Pattern.compile(".*");

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each piece of work, after its warm-up.")
    int runs = 5;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr()
                            .println("benchmark: " + failure.getMessage()
                                    + (failure.getCause() == null ? "" : ": " + failure.getCause()));
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        require(rows > 0 && fileRows > 0 && runs > 0, "--rows, --file-rows and --runs must be at least 1");
        require(delay.matches("\\d{1,5}ms"), "--delay is written like 50ms");
        require(
                !plugin || endpoint != null,
                "--plugin needs --endpoint, since the nodes started here have no SQL plugin");
        require(
                endpoint == null || ("http".equals(endpoint.getScheme()) && endpoint.getHost() != null),
                "--endpoint is written like http://localhost:9200");
        Duration roundTrip = Duration.ofMillis(Long.parseLong(delay.replace("ms", "")));

        Report report = new Report(match, runs);
        try (Workbench bench = new Workbench(endpoint, rows, seed)) {
            new ShellQueries(bench, report, plugin).run();
            new OneShots(bench, report).run(roundTrip);
            new Exports(bench, report, "export", "logs").run(elasticdump, roundTrip);
            new Exports(bench, report, "daily export", AppLogs.PATTERN).run(elasticdump, roundTrip);
            new ParquetQuery(bench, report).run(fileRows, seed);
        }
        require(!report.isEmpty(), "no row's name matches " + match);
        return 0;
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
