package dev.crossq.cli.check;

import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.cli.settings.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a checks file.
 *
 * @param profile null for the connection that the command line gives
 * @param options the flags that the entry stands for
 */
record Check(String name, StatementText source, @Nullable Value profile, List<Map.Entry<Flag, Value>> options) {
    private static final List<Flag> FLAGS = List.of(
            Flag.EXPECT_ROWS,
            Flag.DEADLINE,
            Flag.LANGUAGE,
            Flag.TIMEZONE,
            Flag.SOURCE,
            Flag.SINCE,
            Flag.UNTIL,
            Flag.TIME_FIELD);
    private static final List<String> SHARED_KEYS =
            List.of("profile", "params", "deadline", "language", "timezone", "source", "since", "until", "time-field");

    static List<Check> readAll(Path file) {
        Yaml root = Yaml.read(file);
        Map<String, Yaml> shared = root.isList() ? Map.of("checks", root) : root.versionedMembers(withShared("checks"));
        Yaml list = shared.get("checks");
        if (list == null || !list.isList() || list.items().isEmpty()) {
            throw Objects.requireNonNullElse(list, root)
                    .invalid("there are no checks", "list them under 'checks:', each with a name and a query");
        }
        Map<String, Check> checks = new LinkedHashMap<>();
        for (Yaml entry : list.items()) {
            Check check = read(entry, shared);
            if (checks.put(check.name(), check) != null) {
                throw entry.invalid("two checks are named '" + check.name() + "'", null);
            }
        }
        return List.copyOf(checks.values());
    }

    private static Check read(Yaml entry, Map<String, Yaml> shared) {
        Map<String, Yaml> own = entry.members(withShared("name", "query", "expect-rows", "assert"));
        List<Map.Entry<Flag, Value>> options = new ArrayList<>();
        for (Map<String, Yaml> members : List.of(shared, own)) {
            FLAGS.forEach(flag ->
                    optional(members, flag.key()).ifPresent(member -> options.add(Map.entry(flag, member.value()))));
            optional(members, "params")
                    .ifPresent(all -> all.entries()
                            .forEach((name, member) -> options.add(
                                    Map.entry(Flag.PARAM, member.value().named(name)))));
        }
        optional(own, "assert")
                .ifPresent(all -> all.items().forEach(item -> options.add(Map.entry(Flag.ASSERT, item.value()))));
        return new Check(
                required(entry, own, "name").strip(),
                StatementText.of(required(entry, own, "query")),
                optional(own, "profile")
                        .or(() -> optional(shared, "profile"))
                        .map(Yaml::value)
                        .orElse(null),
                options);
    }

    private static List<String> withShared(String... keys) {
        return Stream.concat(Stream.of(keys), SHARED_KEYS.stream()).toList();
    }

    private static Optional<Yaml> optional(Map<String, Yaml> members, String key) {
        return Optional.ofNullable(members.get(key));
    }

    private static String required(Yaml entry, Map<String, Yaml> members, String key) {
        return optional(members, key)
                .orElseThrow(() -> entry.invalid("this check has no " + key, null))
                .value()
                .text();
    }

    /** A {@code --param} flag beats the file, so that one file can serve many deployments. */
    Settings settings(Settings base) {
        Settings settings = (profile == null ? base : base.connectedTo(profile)).without(Flag.PARAM);
        for (Map.Entry<Flag, Value> option : options) {
            settings = settings.with(option.getKey(), option.getValue());
        }
        for (Value parameter : base.all(Flag.PARAM)) {
            settings = settings.with(Flag.PARAM, parameter);
        }
        return settings;
    }
}
