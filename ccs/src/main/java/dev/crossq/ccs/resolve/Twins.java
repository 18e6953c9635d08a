package dev.crossq.ccs.resolve;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.ClusterException.Kind;
import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.ccs.schema.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives remote indices the mappings and result windows of the local indices with the same names. */
final class Twins {
    private static final int DISAGREEMENTS_SHOWN = 5;

    private final RemoteSchemaMode mode;
    private final Activity activity;
    private final Map<List<Mapping>, Mapping> completed = new HashMap<>();

    Twins(RemoteSchemaMode mode, Activity activity) {
        this.mode = mode;
        this.activity = activity;
    }

    /** @param local what the same pattern matches on the main endpoint */
    List<Match> apply(LinkedIndices.Findings findings, List<Match> local) {
        Map<String, Match> byName = new HashMap<>();
        local.forEach(match -> byName.put(match.index(), match));
        List<Match> matches = new ArrayList<>();
        for (Match remote : findings.described()) {
            Match twin = twin(remote, byName);
            matches.add(
                    twin == null
                            ? remote
                            : with(
                                    remote,
                                    completed.computeIfAbsent(
                                            List.of(remote.mapping(), twin.mapping()), key -> complete(remote, twin)),
                                    twin));
        }
        for (Match remote : findings.undescribed()) {
            if (mode == RemoteSchemaMode.REMOTE) {
                throw new ClusterException(
                        Kind.DENIED,
                        refusal(remote) + "; --remote-schema local takes them from a local index of the same name");
            }
            Match twin = twin(remote, byName);
            if (twin == null) {
                twin = local.stream().reduce((older, newer) -> newer).orElseThrow(() -> noTwin(remote));
            }
            if (mode == RemoteSchemaMode.AUTO) {
                activity.warn("cluster " + remote.cluster() + " would not describe its fields, so those of the local "
                        + remote.routes().get(0).pattern() + " are assumed");
            }
            matches.add(with(remote, twin.mapping(), twin));
        }
        return matches;
    }

    /** The local index named as the remote one is, or as its alias or data stream is. */
    private static @Nullable Match twin(Match remote, Map<String, Match> local) {
        return local.getOrDefault(
                remote.index(), local.get(remote.routes().get(0).name()));
    }

    private Mapping complete(Match remote, Match twin) {
        List<String> disagreements = new ArrayList<>();
        Mapping mapping = remote.mapping().completedFrom(twin.mapping(), disagreements::add);
        if (!disagreements.isEmpty()) {
            activity.warn(remote.name() + " is read by its own mapping, which differs from that of the local "
                    + twin.index() + ": "
                    + disagreements.stream().limit(DISAGREEMENTS_SHOWN).collect(Collectors.joining("; "))
                    + (disagreements.size() > DISAGREEMENTS_SHOWN
                            ? "; and " + (disagreements.size() - DISAGREEMENTS_SHOWN) + " more"
                            : ""));
        }
        return mapping;
    }

    private static Match with(Match remote, Mapping mapping, Match twin) {
        return new Match(remote.site(), remote.index(), mapping, 0, twin.window(), remote.routes());
    }

    private static String refusal(Match remote) {
        return "cluster " + remote.cluster() + " would not describe the fields of " + remote.index() + " (_field_caps)";
    }

    private ClusterException noTwin(Match remote) {
        String name = remote.routes().get(0).isNameless()
                ? remote.index()
                : remote.routes().get(0).name();
        return new ClusterException(
                mode == RemoteSchemaMode.LOCAL ? Kind.NOT_FOUND : Kind.DENIED,
                (mode == RemoteSchemaMode.LOCAL ? "" : refusal(remote) + ", and ") + remote.name()
                        + " has no local index of the same name to take its mapping from. Create an empty one on the main endpoint with PUT /"
                        + name + " {\"mappings\": …}, copying the mappings from GET /" + name + "/_mapping on "
                        + remote.cluster()
                        + (mode == RemoteSchemaMode.LOCAL ? "; or use --remote-schema auto" : ""));
    }
}
