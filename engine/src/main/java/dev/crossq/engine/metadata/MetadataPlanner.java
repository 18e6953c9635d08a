package dev.crossq.engine.metadata;

import dev.crossq.ccs.IndexInfo;
import dev.crossq.ccs.resolve.Clusters;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.analysis.SourceParameters;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Metadata;
import dev.crossq.grammar.ast.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers SHOW and DESCRIBE. */
public final class MetadataPlanner {
    private MetadataPlanner() {}

    public static Relation plan(Metadata statement, @Nullable Scope outer, Analysis analysis) {
        return Analysis.at(statement.span(), () -> {
            if (statement instanceof Metadata.Describe describe) {
                return new Description(describe, analysis).rows(outer);
            } else if (statement instanceof Metadata.ShowTables show) {
                return tables(show, outer, analysis);
            } else if (statement instanceof Metadata.ShowClusters) {
                return clusters(outer, analysis);
            }
            throw QueryException.invalid(
                    null,
                    "external data sources need the SQL plugin on the server, and crossq uses no server plugins",
                    "'show clusters' lists what it can read");
        });
    }

    private static Relation tables(Metadata.ShowTables show, @Nullable Scope outer, Analysis analysis) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (IndexInfo index :
                indicesLike(show.like() != null ? show.like() : new SourceName(show.span(), "%", true), analysis)) {
            rows.add(new Object[] {
                index.cluster(),
                index.sourceName(),
                index.kind().equals("index") ? "BASE TABLE" : index.kind().toUpperCase(Locale.ROOT)
            });
        }
        return Relation.values(textColumns("TABLE_CAT", "TABLE_NAME", "TABLE_TYPE"), rows, outer);
    }

    private static Relation clusters(@Nullable Scope outer, Analysis analysis) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Clusters.ClusterInfo cluster : analysis.clusters().clusters(analysis.activity())) {
            rows.add(new Object[] {cluster.name(), cluster.link(), cluster.address(), cluster.connected()});
        }
        List<Column> columns = textColumns("CLUSTER_NAME", "LINK", "ADDRESS");
        columns.add(Column.of("CONNECTED", Scalar.BOOLEAN));
        return Relation.values(columns, rows, outer);
    }

    /** The indices, aliases and data streams whose names, with their cluster's in front, match a LIKE pattern. */
    static List<IndexInfo> indicesLike(SourceName like, Analysis analysis) {
        String text =
                SourceParameters.fill(like, analysis.options().parameters()).text();
        int colon = text.indexOf(':');
        // A cluster's name is usually meant as written, underscores and all.
        String cluster = text.substring(0, colon + 1).replace('%', '*');
        LikePattern names = new LikePattern(text.substring(colon + 1));
        return analysis.clusters().indices(cluster + names.asWildcard(), analysis.activity()).stream()
                .filter(index -> names.matches(index.name()))
                .sorted(Comparator.comparing(IndexInfo::cluster).thenComparing(IndexInfo::name))
                .toList();
    }

    static List<Column> textColumns(String... names) {
        return Stream.of(names)
                .map(name -> Column.of(name, Scalar.KEYWORD))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
