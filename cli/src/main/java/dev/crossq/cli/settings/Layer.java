package dev.crossq.cli.settings;

import dev.crossq.cli.host.Host;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The settings given in one place. */
public final class Layer {
    private final Map<Flag, List<Value>> values = new EnumMap<>(Flag.class);

    static Layer ofVariables(Host host) {
        Layer layer = new Layer();
        for (Flag flag : Flag.values()) {
            if (flag.scope() != Flag.Scope.COMMAND) {
                host.variable(flag.variable()).ifPresent(text -> layer.add(flag, Value.of(text, flag.variable())));
            }
        }
        return layer;
    }

    public Layer add(Flag flag, Value value) {
        values.computeIfAbsent(flag.keptAs(), unused -> new ArrayList<>()).add(value);
        return this;
    }

    public List<Value> all(Flag flag) {
        return values.getOrDefault(flag, List.of());
    }

    /** The last one given. */
    public Optional<Value> get(Flag flag) {
        List<Value> all = all(flag);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    Layer without(Predicate<Flag> dropped) {
        Layer rest = new Layer();
        values.forEach((flag, all) -> {
            if (!dropped.test(flag)) {
                rest.values.put(flag, all);
            }
        });
        return rest;
    }

    Layer withoutConnection() {
        return without(flag -> flag.scope() == Flag.Scope.CONNECTION);
    }
}
