package dev.crossq.ccs.follow;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.http.Request;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.SearchScope;
import java.util.HashMap;
import java.util.Map;

/** Tells an index from an earlier one of the same name. */
final class Uuids {
    private Uuids() {}

    /** By index. A linked cluster cannot be asked, and a role may not allow it. */
    static Map<String, String> of(SearchScope scope, Activity activity) {
        Map<String, String> uuids = new HashMap<>();
        try {
            if (!scope.hasRemotes()) {
                scope.connection()
                        .json(Request.get("/" + scope.expression() + "/_settings/index.uuid"), activity)
                        .forEachEntry((index, body) ->
                                uuids.put(index, body.at("/settings/index/uuid").asText()));
            }
        } catch (ResponseException e) {
            if (!e.isRefusal()) {
                throw e;
            }
        }
        return uuids;
    }
}
