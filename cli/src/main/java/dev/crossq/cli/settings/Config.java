package dev.crossq.cli.settings;

import dev.crossq.cli.host.Host;
import dev.crossq.engine.QueryException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The config file: settings for every run, and named profiles. */
record Config(
        Path file,
        Layer defaults,
        Map<String, Layer> profiles,
        @Nullable Value defaultProfile) {
    private static final String CLUSTERS = "clusters";
    private static final String PROFILES = "profiles";
    private static final String DEFAULT_PROFILE = "default-profile";

    /** A file that was named must exist. */
    static Config load(Host host, Optional<Value> named) {
        Path file = named.map(value -> value.asPath(host))
                .orElseGet(() -> host.configFolder().resolve("config.yaml"));
        return named.isPresent() || Files.exists(file) ? read(file) : new Config(file, new Layer(), Map.of(), null);
    }

    private static Config read(Path file) {
        List<String> keys = new ArrayList<>(List.of(CLUSTERS));
        for (Flag flag : Flag.values()) {
            if (flag.scope() == Flag.Scope.CONNECTION || flag.scope() == Flag.Scope.OPTION) {
                keysOf(flag).forEach((kind, key) -> keys.add(key));
            }
        }
        Map<String, Yaml> top = Yaml.read(file)
                .versionedMembers(Stream.concat(Stream.of(DEFAULT_PROFILE, PROFILES), keys.stream())
                        .toList());
        Map<String, Layer> profiles = new LinkedHashMap<>();
        Optional.ofNullable(top.get(PROFILES))
                .ifPresent(all ->
                        all.entries().forEach((name, profile) -> profiles.put(name, layer(profile.members(keys)))));
        return new Config(
                file,
                layer(top),
                profiles,
                Optional.ofNullable(top.get(DEFAULT_PROFILE)).map(Yaml::value).orElse(null));
    }

    private static Map<Value.Kind, String> keysOf(Flag flag) {
        String key = flag.key();
        return new TreeMap<>(
                flag.isSecret()
                        ? Map.of(
                                Value.Kind.LITERAL,
                                key,
                                Value.Kind.VARIABLE,
                                key + "-env",
                                Value.Kind.COMMAND,
                                key + "-command")
                        : Map.of(Value.Kind.LITERAL, key));
    }

    private static Layer layer(Map<String, Yaml> members) {
        Layer layer = new Layer();
        for (Flag flag : Flag.values()) {
            keysOf(flag).forEach((kind, key) -> {
                Yaml member = members.get(key);
                if (member != null && flag != Flag.VERSION) {
                    Flag kept = flag.keptAs();
                    if (layer.get(kept).isPresent() && !flag.isRepeatable()) {
                        throw member.invalid("the " + kept.key() + " is given in two ways", null);
                    }
                    for (Yaml item : flag.isRepeatable() ? member.items() : List.of(member)) {
                        Value value = item.value();
                        layer.add(flag, new Value(value.text(), value.origin(), value.folder(), kind));
                    }
                }
            });
        }
        Optional.ofNullable(members.get(CLUSTERS))
                .ifPresent(all -> all.entries()
                        .forEach((name, target) ->
                                layer.add(Flag.CLUSTER, target.value().named(name))));
        return layer;
    }

    Layer profile(Value name) {
        Layer profile = profiles.get(name.text());
        if (profile == null) {
            String hint = profiles.isEmpty() ? "it has no profiles" : "it has " + String.join(", ", profiles.keySet());
            throw QueryException.invalid(null, name.origin() + ": no profile '" + name.text() + "' in " + file, hint);
        }
        return profile;
    }
}
