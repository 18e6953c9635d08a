package dev.crossq.cli.settings;

import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.cli.output.Format;
import dev.crossq.grammar.Language;
import java.util.List;
import java.util.Locale;

/** Every setting. Its name gives the flag {@code --page-size}, the variable {@code CROSSQ_PAGE_SIZE} and the config key. */
public enum Flag {
    QUERY(Scope.COMMAND, "-q", "QUERY", "Run a statement and exit. May be repeated."),
    FILE(Scope.COMMAND, "", "SCRIPT", "Run the statements in a file, separated by ';'."),
    KEEP_GOING(Scope.COMMAND, "", "", "Go on with the next statement after an error."),
    PARAM(Scope.COMMAND, "", "NAME=VALUE", "Bind $NAME to a value. May be repeated."),
    LANGUAGE(Scope.OPTION, "-l", "LANGUAGE", "ppl or sql. Default: told from each statement."),
    TIMEZONE(Scope.OPTION, "", "ZONE", "The zone of times in queries and results. Default: UTC."),
    SOURCE(Scope.OPTION, "", "SOURCE", "The indices or files of statements that name none."),
    SINCE(Scope.OPTION, "", "TIME", "Read only events from this time on, as in 1h, 14:30 or 2026-01-31."),
    UNTIL(Scope.OPTION, "", "TIME", "Read only events before this time."),
    TIME_FIELD(Scope.OPTION, "", "FIELD", "The field that holds an event's time. Default: @timestamp."),
    DEMO(Scope.COMMAND, "", "", "Start two linked OpenSearch nodes with sample logs and use them."),

    ENDPOINT(Scope.CONNECTION, "-e", "URL", "The cluster. Default: http://localhost:9200."),

    CLOUD_ID(Scope.CONNECTION, "", "ID", "The cluster, as Elastic Cloud names it."),
    PROFILE(Scope.START, "-p", "NAME", "A named connection in the config file."),
    CONFIG(Scope.START, "-c", "FILE", "Default: ~/.config/crossq/config.yaml."),
    USER(Scope.CONNECTION, "-u", "NAME[:PASSWORD]", "Basic auth. With no password, reads CROSSQ_PASSWORD or asks."),
    /** Has no flag of its own. */
    PASSWORD(Scope.CONNECTION, "", "PASSWORD", ""),
    API_KEY(Scope.CONNECTION, "", "KEY", "An API key."),
    TOKEN(Scope.CONNECTION, "", "TOKEN", "A bearer token."),
    HTTP_HEADER(Scope.CONNECTION, "", "HEADER", "Send 'Name: value' with each request, as a secret. May be repeated."),
    AWS_AUTH(Scope.CONNECTION, "", "", "Sign requests with SigV4."),
    AWS_REGION(Scope.CONNECTION, "", "REGION", "Default: from the host name or the environment."),
    AWS_SERVICE(Scope.CONNECTION, "", "SERVICE", "es or aoss. Default: from the host name."),
    AWS_PROFILE(Scope.CONNECTION, "", "NAME", "The AWS profile to sign with."),
    CA_CERT(Scope.CONNECTION, "", "FILE", "Trust the authorities in this PEM file."),
    CERT(Scope.CONNECTION, "", "FILE", "A client certificate, as PEM."),
    KEY(Scope.CONNECTION, "", "FILE", "Its private key, as PEM."),
    INSECURE(Scope.CONNECTION, "-k", "", "Do not verify the server's certificate."),
    CLUSTER(Scope.COMMAND, "", "NAME=URL|PROFILE", "Reach NAME:index directly. May be repeated."),
    FLAVOR(Scope.CONNECTION, "", "FLAVOR", "opensearch or elasticsearch. Default: detected."),
    REMOTE_SCHEMA(Scope.OPTION, "", "MODE", "Where a remote index's schema comes from: auto, local or remote."),
    INPUT_FORMAT(
            Scope.OPTION,
            "",
            "FORMAT",
            "Of files and stdin: csv, tsv, tsv-plain, tsv-escaped, json, log or parquet. Default: by name or content."),
    ENCODING(Scope.OPTION, "", "NAME", "Of text files and stdin, such as windows-1252. Default: UTF-8."),
    S3_ENDPOINT(Scope.OPTION, "", "URL", "The server of s3:// files. Default: from the environment, or AWS."),
    S3_PROFILE(Scope.OPTION, "", "NAME", "The AWS profile to read s3:// files with."),
    S3_ANONYMOUS(Scope.OPTION, "", "", "Read s3:// files without signing."),
    FILE_CA_CERT(Scope.OPTION, "", "FILE", "For https:// and s3:// files, trust the authorities in this PEM file."),

    FORMAT(
            Scope.OPTION,
            "-f",
            "FORMAT",
            "table (default), vertical, log, json, ndjson, jdbc, csv, tsv, markdown, raw, bulk, chart or parquet."),
    COLUMNS(Scope.OPTION, "", "FIELD,...", "The fields on each line of the log format."),
    FLATTEN(Scope.OPTION, "", "", "Give each member of an object a column of its own."),
    OUTPUT(
            Scope.COMMAND,
            "-o",
            "FILE",
            "Write to a file, which appears when complete. Its extension picks the format, and .gz compresses."),
    NO_HEADER(Scope.OPTION, "", "", "Leave out the column names."),
    RAW(Scope.OPTION, "", "", "Do not guard csv and tsv cells that a spreadsheet would run."),

    EXPECT_ROWS(Scope.COMMAND, "", "N|>N|<N", "Exit 1 unless each statement gives that many rows."),
    ASSERT(Scope.COMMAND, "", "EXPR", "Exit 1 unless there is a row and EXPR is true on every row. May be repeated."),
    WAIT(
            Scope.COMMAND,
            "",
            "DURATION",
            "Retry failed checks, unreachable clusters and missing indices or fields for this long."),
    JUNIT(Scope.COMMAND, "", "FILE", "With check, write a JUnit XML report."),

    FOLLOW(Scope.COMMAND, "", "", "Keep a row-by-row statement running, and give each new row once."),
    LATEST(
            Scope.COMMAND,
            "-n",
            "N",
            "With --follow or tail, start from the latest N rows. Default: all, or 10 with tail."),
    CURSOR(Scope.COMMAND, "", "FILE", "Keep the query's position in FILE; the same command goes on from there."),
    PAGES(Scope.COMMAND, "", "N", "With --cursor, stop after N pages."),
    RESTART(Scope.COMMAND, "", "", "With --cursor, drop the position and start again."),
    PAGE_SIZE(Scope.OPTION, "", "N", "Rows in a page. Default: adapts."),
    KEEP_ALIVE(Scope.OPTION, "", "DURATION", "Of a snapshot. Default: 1m, or 30m with --cursor."),
    TIMEOUT(Scope.OPTION, "", "DURATION", "Of a request. Default: 2m."),
    DEADLINE(Scope.OPTION, "", "DURATION", "Of a statement. Default: none."),
    CONCURRENCY(Scope.OPTION, "", "N", "Most requests in flight to a cluster. Default: 4."),
    MEMORY(Scope.OPTION, "", "SIZE", "Local memory to use before spilling to disk. Default: a quarter of RAM."),
    MAX_FETCH(Scope.OPTION, "", "N", "Most documents to pull for local work. Default: 20 million."),

    EXPLAIN(Scope.COMMAND, "", "", "Show the plan and its requests instead of the answer."),
    NO_PUSHDOWN(Scope.OPTION, "", "", "Do all the work locally."),
    ALLOW_PARTIAL(Scope.OPTION, "", "", "Give what can be had when a shard or cluster fails, and exit 4."),
    APPROXIMATE(Scope.OPTION, "", "", "Let clusters estimate distinct counts, percentiles and top groups."),
    TRUST_INDEX(Scope.OPTION, "", "", "Take the index to hold every value, as Dashboards does; read nothing to check."),
    VERBOSE(Scope.OPTION, "", "", "Show requests and timings on stderr."),
    HELP(Scope.COMMAND, "-h", "", "Show this help."),
    VERSION(Scope.COMMAND, "-V", "", "Show the version.");

    /** Where a setting may be given. */
    public enum Scope {
        /** As a flag only. */
        COMMAND,
        /** As a flag or a variable. */
        START,
        /** Anywhere, and it belongs to one endpoint. */
        CONNECTION,
        /** Anywhere. */
        OPTION
    }

    private final Scope scope;
    private final String shortName;
    private final String valueLabel;
    private final String help;

    Flag(Scope scope, String shortName, String valueLabel, String help) {
        this.scope = scope;
        this.shortName = shortName;
        this.valueLabel = valueLabel;
        this.help = help;
    }

    public Scope scope() {
        return scope;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String longName() {
        return "--".concat(key());
    }

    public String help() {
        return help;
    }

    /** The values that it takes, if they can be listed. */
    public List<String> choices() {
        Enum<?>[] choices = switch (this) {
            case LANGUAGE -> Language.values();
            case FORMAT -> Format.values();
            case FLAVOR -> Flavor.values();
            case REMOTE_SCHEMA -> RemoteSchemaMode.values();
            default -> new Enum<?>[0];
        };
        return Value.labels(choices);
    }

    public boolean isSwitch() {
        return valueLabel.isEmpty();
    }

    String variable() {
        return "CROSSQ_".concat(name());
    }

    String[] names() {
        return shortName.isEmpty() ? new String[] {longName()} : new String[] {shortName, longName()};
    }

    String valueLabel() {
        return valueLabel;
    }

    boolean isFile() {
        return valueLabel.equals("FILE") || this == FILE;
    }

    /** The setting that it gives, which is itself unless it is another spelling of one. */
    Flag keptAs() {
        return this == CLOUD_ID ? ENDPOINT : this;
    }

    boolean isSecret() {
        return this == PASSWORD || this == API_KEY || this == TOKEN || this == HTTP_HEADER;
    }

    boolean isRepeatable() {
        return this == QUERY
                || this == FILE
                || this == PARAM
                || this == CLUSTER
                || this == ASSERT
                || this == HTTP_HEADER;
    }
}
