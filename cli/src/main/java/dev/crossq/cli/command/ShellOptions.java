package dev.crossq.cli.command;

import dev.crossq.cli.settings.Flag;
import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Suggestions;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** The settings that {@code \set} changes. */
public final class ShellOptions {
    private static final Set<Flag> OF_SESSION = EnumSet.of(
            Flag.TIMEOUT,
            Flag.CONCURRENCY,
            Flag.MEMORY,
            Flag.S3_ENDPOINT,
            Flag.S3_PROFILE,
            Flag.S3_ANONYMOUS,
            Flag.FILE_CA_CERT);

    private ShellOptions() {}

    static List<Flag> all() {
        return Arrays.stream(Flag.values())
                .filter(flag -> flag.scope() == Flag.Scope.OPTION)
                .toList();
    }

    public static List<String> settable() {
        return all().stream().map(Flag::key).toList();
    }

    static Flag named(String name) {
        String key = name.toLowerCase(Locale.ROOT).replaceFirst("^--", "").replace('_', '-');
        return all().stream()
                .filter(flag -> flag.key().equals(key))
                .findAny()
                .orElseThrow(() -> QueryException.invalid(
                        null,
                        "unknown option '" + name + "'",
                        Objects.requireNonNullElse(
                                Suggestions.didYouMean(key, settable()),
                                "\\set lists the options, and \\param NAME VALUE binds a parameter")));
    }

    /** Whether a change takes a new session. */
    static boolean belongsToSession(Flag flag) {
        return OF_SESSION.contains(flag);
    }
}
