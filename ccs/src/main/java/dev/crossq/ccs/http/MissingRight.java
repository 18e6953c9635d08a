package dev.crossq.ccs.http;

import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which right a 403 asks for, and on which cluster: a linked cluster's refusal comes back looking like a local one. */
final class MissingRight {
    private final String action;
    private final String user;
    private final String reason;

    private MissingRight(Matcher refusal, String reason) {
        action = refusal.group("action");
        user = refusal.group("user");
        this.reason = reason;
    }

    static Optional<MissingRight> in(ResponseException failure) {
        String reason =
                failure.status() == 403 ? ServerText.reason(failure.body().path("error")) : "";
        return Stream.of(Quirk.NO_PERMISSIONS, Quirk.UNAUTHORIZED)
                .map(quirk -> quirk.matcher(reason))
                .filter(Matcher::find)
                .findFirst()
                .map(refusal -> new MissingRight(refusal, reason));
    }

    /**
     * One sentence for the user.
     *
     * @param endpoint how to speak of the cluster that was asked
     * @param isRefused sends a request and tells whether it met a 403
     */
    String explain(Request request, String endpoint, Predicate<Request> isRefused) {
        Matcher privileges = Quirk.GRANTING_PRIVILEGES.matcher(reason);
        return "user " + user + " lacks the right " + action + " " + place(request, endpoint, isRefused)
                + (privileges.find()
                        ? "; any of these " + privileges.group(1) + " privileges grants it: "
                                + privileges.group(2).replace(",", ", ")
                        : "");
    }

    private String place(Request request, String endpoint, Predicate<Request> isRefused) {
        Map<String, String> indices = indicesByCluster(request.path());
        if (indices.isEmpty()) {
            return "on " + endpoint + (request.path().equals("/_search") ? " or a cluster linked to it" : "");
        }
        List<String> suspects = List.copyOf(indices.keySet());
        if (suspects.size() > 1 && action.contains("point_in_time") && indices.containsKey("")) {
            suspects = List.of("");
        } else if (suspects.size() > 1) {
            List<String> refusing = suspects.stream()
                    .filter(cluster -> isRefused.test(probe(Objects.requireNonNull(indices.get(cluster)))))
                    .limit(1)
                    .toList();
            suspects = refusing.isEmpty() ? suspects : refusing;
        }
        return suspects.stream()
                .map(cluster -> "for " + ServerText.oneLine(Objects.requireNonNull(indices.get(cluster))) + " on "
                        + (cluster.isEmpty()
                                ? endpoint
                                : cluster.contains("*")
                                        ? "a linked cluster that matches " + cluster
                                        : "the linked cluster " + cluster))
                .collect(Collectors.joining(" or "));
    }

    /** A search that reads nothing, and reaches a linked cluster the way that the refused request did. */
    private Request probe(String indices) {
        return Request.search(
                indices,
                Map.of("ccs_minimize_roundtrips", String.valueOf(!action.contains("search_shards"))),
                Json.object("query", Queries.NONE).put("size", 0));
    }

    /** The local cluster's key is empty. */
    private static Map<String, String> indicesByCluster(String path) {
        String expression = path.replaceFirst("^/(_resolve/index/)?([^/]*).*", "$2");
        Map<String, String> indices = new LinkedHashMap<>();
        if (!expression.isEmpty() && !expression.startsWith("_")) {
            for (String pattern : expression.split(",", -1)) {
                if (!pattern.startsWith("-")) {
                    indices.merge(
                            pattern.substring(0, Math.max(0, pattern.indexOf(':'))), pattern, (a, b) -> a + "," + b);
                }
            }
        }
        return indices;
    }
}
