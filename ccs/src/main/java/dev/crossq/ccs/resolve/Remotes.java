package dev.crossq.ccs.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.http.Connection;
import dev.crossq.ccs.http.Request;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The clusters linked to the main endpoint, asked for once and only if needed. */
final class Remotes {
    private final Connection main;
    private final Activity activity;
    private @Nullable CompletableFuture<JsonNode> info;

    Remotes(Connection main, Activity activity) {
        this.main = main;
        this.activity = activity;
    }

    synchronized CompletableFuture<JsonNode> fetch() {
        if (info == null) {
            info = Tasks.start(() -> main.json(Request.get("/_remote/info"), activity));
        }
        return info;
    }

    /** By name; null if the main endpoint will not tell. */
    @Nullable
    Map<String, JsonNode> known() {
        try {
            Map<String, JsonNode> remotes = new TreeMap<>();
            Tasks.await(fetch(), activity)
                    .properties()
                    .forEach(remote -> remotes.put(remote.getKey(), remote.getValue()));
            return remotes;
        } catch (ClusterException e) {
            activity.checkRunning();
            return null;
        }
    }

    void refuseClashes(Set<String> directNames) {
        Map<String, JsonNode> known = known();
        for (String name : directNames) {
            if (known != null && known.containsKey(name)) {
                throw new ClusterException(
                        ClusterException.Kind.BAD_REQUEST,
                        "the cluster name " + name + " is already used by a remote of " + main.endpoint()
                                + "; give --cluster another name");
            }
        }
    }
}
