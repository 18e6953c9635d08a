package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.IndexInfo;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Lists indices, aliases and data streams. */
final class Listings {
    private static final Map<String, String> KINDS =
            Map.of("indices", "index", "aliases", "alias", "data_streams", "data stream");

    private Listings() {}

    static List<IndexInfo> of(Site local, Map<String, Site> direct, SourcePattern pattern, Activity activity) {
        List<Site> sites = new ArrayList<>(direct.values().stream()
                .filter(site -> pattern.reaches(site.cluster()))
                .toList());
        String cluster = pattern.cluster();
        if (cluster == null) {
            sites.add(local);
        } else if (!direct.containsKey(cluster)) {
            sites.add(new Site(cluster, local.connection(), true));
        }
        return Tasks.map(sites, site -> list(site, pattern.index(), activity), activity).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(IndexInfo::cluster).thenComparing(IndexInfo::name))
                .toList();
    }

    private static List<IndexInfo> list(Site site, String pattern, Activity activity) {
        List<IndexInfo> found = new ArrayList<>();
        try {
            JsonNode response =
                    site.connection().json(Request.get("/_resolve/index/" + site.address(pattern)), activity);
            KINDS.forEach((key, kind) -> response.path(key)
                    .forEach(item -> found.add(info(site, item.path("name").asText(), kind))));
        } catch (ResponseException e) {
            if (!e.isRefusal()) {
                throw e;
            }
            if (e.kind() != ClusterException.Kind.NOT_FOUND) {
                Request names = new Request(
                        "GET",
                        "/" + site.address(pattern) + "/_field_caps",
                        Map.of("fields", "_id", "ignore_unavailable", "true"),
                        null);
                site.connection()
                        .json(names, activity)
                        .path("indices")
                        .forEach(name -> found.add(info(site, name.asText(), "index")));
            }
        }
        return found;
    }

    private static IndexInfo info(Site site, String address, String kind) {
        int colon = address.indexOf(':');
        return new IndexInfo(
                colon < 0 ? site.cluster() : address.substring(0, colon), address.substring(colon + 1), kind);
    }
}
