package dev.crossq.engine;

import dev.crossq.ccs.Activity;
import java.nio.file.Path;
import java.util.List;

/** Runs statements. Nothing connects or loads until a statement needs it. */
public final class Session implements AutoCloseable {
    public Session(SessionSettings settings) {}

    /**
     * Starts a statement. Stopping {@code activity}, from any thread, cancels it.
     *
     * @throws QueryException here or from the result, and nothing else
     */
    public Result execute(String statement, StatementOptions options, Activity activity) {
        throw QueryException.invalid("no statement can run yet");
    }

    /** The columns that a statement would give, without reading any rows. */
    public List<Result.Column> columnsOf(String statement, StatementOptions options, Activity activity) {
        throw QueryException.invalid("no statement can run yet");
    }

    /** Writes the rest of a result as a Parquet file. */
    public void writeParquet(Result result, Path file, Activity activity) {
        throw QueryException.invalid("no statement can run yet");
    }

    @Override
    public void close() {}
}
