package dev.crossq.grammar.ast;

import dev.crossq.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of both languages that tell what there is to query. */
public sealed interface Metadata extends Query {
    /** {@code like} is a LIKE pattern, which may begin with a cluster. */
    record ShowTables(Span span, @Nullable SourceName like) implements Metadata {}

    record ShowClusters(Span span) implements Metadata {}

    record ShowDataSources(Span span) implements Metadata {}

    /**
     * The fields of some indices or files.
     *
     * @param like whether the sources are LIKE patterns, in which {@code _} is a wildcard too
     * @param columns a LIKE pattern for the fields to list
     * @param sample how many documents to search for unmapped fields
     */
    record Describe(
            Span span,
            List<SourceName> sources,
            boolean like,
            @Nullable String columns,
            int sample) implements Metadata {}
}
