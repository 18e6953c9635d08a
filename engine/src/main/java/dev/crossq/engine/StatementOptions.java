package dev.crossq.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.grammar.Language;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How to run one statement.
 *
 * @param language null to tell it from the statement
 * @param parameters the values of {@code $name}, typed by where they stand
 * @param assertions expressions to evaluate on each row of the answer
 * @param trust whether documents are read to find the values that an index hides
 * @param pageSize null to adapt
 * @param fetchLimit asked before documents are pulled for local work
 * @param cursor present if the statement is to be resumable
 */
public record StatementOptions(
        @Nullable Language language,
        Map<String, String> parameters,
        InputOptions input,
        List<String> assertions,
        ZoneId zone,
        RemoteSchemaMode remoteSchema,
        boolean explain,
        boolean pushdown,
        boolean approximate,
        IndexTrust trust,
        @Nullable Integer pageSize,
        Duration keepAlive,
        @Nullable Duration deadline,
        FetchLimit fetchLimit,
        @Nullable Cursor cursor,
        SourceOptions sources) {

    public static final StatementOptions DEFAULTS = new StatementOptions(
            null,
            Map.of(),
            InputOptions.DEFAULT,
            List.of(),
            ZoneOffset.UTC,
            RemoteSchemaMode.AUTO,
            false,
            true,
            false,
            IndexTrust.NEVER,
            null,
            Duration.ofMinutes(1),
            null,
            FetchLimit.DEFAULT,
            null,
            SourceOptions.NONE);

    /** With the rows of the source {@code _}. */
    public StatementOptions withLastResult(@Nullable Function<Activity, Result> rows) {
        return with(sources.withLastResult(rows));
    }

    public StatementOptions with(SourceOptions other) {
        return new StatementOptions(
                language,
                parameters,
                input,
                assertions,
                zone,
                remoteSchema,
                explain,
                pushdown,
                approximate,
                trust,
                pageSize,
                keepAlive,
                deadline,
                fetchLimit,
                cursor,
                other);
    }

    /** The position is an earlier run's {@link Result#position}, or null to start. */
    public record Cursor(@Nullable JsonNode position) {}

    /** Decides whether a statement may pull so many documents in all for local work. */
    public interface FetchLimit {
        FetchLimit DEFAULT = documents -> documents <= 20_000_000;

        boolean allows(long documents);
    }
}
