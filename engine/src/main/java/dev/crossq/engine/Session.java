package dev.crossq.engine;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Clusters;
import dev.crossq.engine.file.remote.RemoteHosts;
import dev.crossq.engine.local.Database;
import java.nio.file.Path;
import java.util.List;

/** Runs statements. Nothing connects or loads until a statement needs it. */
public final class Session implements AutoCloseable {
    private final Clusters clusters;
    private final RemoteHosts hosts;
    private final Database database;

    public Session(SessionSettings settings) {
        this.clusters = Clusters.open(settings.main(), settings.directClusters());
        this.hosts = new RemoteHosts(settings.files());
        this.database = new Database(settings.memoryBytes());
    }

    /**
     * Starts a statement. Stopping {@code activity}, from any thread, cancels it.
     *
     * @throws QueryException here or from the result, and nothing else
     */
    public Result execute(String statement, StatementOptions options, Activity activity) {
        return new RunningStatement(clusters, hosts, database, options, activity).start(statement);
    }

    /** The columns that a statement would give, without reading its rows. */
    public List<Result.Column> columnsOf(String statement, StatementOptions options, Activity activity) {
        try (RunningStatement running = new RunningStatement(clusters, hosts, database, options, activity)) {
            return running.describe(statement);
        }
    }

    /** Writes the rest of a result as a Parquet file. */
    public void writeParquet(Result result, Path file, Activity activity) {
        throw QueryException.invalid("no statement can run yet");
    }

    @Override
    public void close() {
        try (database;
                hosts) {
            clusters.close();
        }
    }
}
