package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.IndexChanged;
import dev.crossq.ccs.search.SearchScope;
import dev.crossq.ccs.search.Searches;
import java.util.List;
import java.util.function.Function;

/**
 * The answers to a search's aggregations. One more aggregation rides along, to find the documents that would make the others wrong:
 * those of an index that has joined the pattern since its mappings were read, and those that a cluster counts several times.
 *
 * @param total how many documents matched, each counted once
 * @param weighted whether some have a {@code _doc_count}, so that the counts in buckets are not counts of documents
 */
public record Aggregates(JsonNode answers, long total, boolean weighted) {
    private static final String AUDIT = "audit";

    static Aggregates of(SearchScope scope, ObjectNode body, Function<ObjectNode, JsonNode> search) {
        if (body.path("aggs").isEmpty()) {
            return new Aggregates(
                    Json.object(), Searches.total(search.apply(body.deepCopy().put("track_total_hits", true))), false);
        }
        JsonNode foreign = scope.isClosed() ? Queries.NONE : Queries.not(SearchScope.among(scope.names()));
        if (scope.connection().likeliestFlavor() == Flavor.OPENSEARCH) {
            try {
                return bySeekingThem(scope, foreign, body, search);
            } catch (ResponseException e) {
                if (!Quirk.DOC_COUNT_UNSEARCHABLE.explains(e)) {
                    throw e;
                }
            }
        }
        return byCountingTheRest(scope, foreign, body, search);
    }

    /** The cheaper way, since its filter nearly always matches nothing. Elasticsearch cannot search for {@code _doc_count}. */
    private static Aggregates bySeekingThem(
            SearchScope scope, JsonNode foreign, ObjectNode body, Function<ObjectNode, JsonNode> search) {
        ObjectNode audit = Json.object("filter", Queries.any(List.of(foreign, Queries.exists("_doc_count"))));
        if (!foreign.equals(Queries.NONE)) {
            audit.set("aggs", Json.object("indices", Queries.onField("terms", "_index")));
        }
        JsonNode response = search.apply(with(audit, body));
        JsonNode found = response.path("aggregations").path(AUDIT);
        if (!found.path("indices").findValuesAsText("key").stream().allMatch(scope::has)) {
            throw IndexChanged.joined(scope);
        }
        return new Aggregates(
                response.path("aggregations"),
                Searches.total(response),
                found.path("doc_count").asLong() > 0);
    }

    private static Aggregates byCountingTheRest(
            SearchScope scope, JsonNode foreign, ObjectNode body, Function<ObjectNode, JsonNode> search) {
        JsonNode response = search.apply(with(Json.object("filter", Queries.not(foreign)), body));
        long own = response.path("aggregations").path(AUDIT).path("doc_count").asLong();
        long total = Searches.total(response);
        if (own < total && !scope.isClosed()) {
            throw IndexChanged.joined(scope);
        }
        return new Aggregates(response.path("aggregations"), total, own != total);
    }

    private static ObjectNode with(JsonNode audit, ObjectNode body) {
        ObjectNode audited = Json.object().setAll(body);
        ObjectNode aggregations = Json.object().setAll(body.withObjectProperty("aggs"));
        return audited.put("track_total_hits", true).set("aggs", aggregations.set(AUDIT, audit));
    }
}
