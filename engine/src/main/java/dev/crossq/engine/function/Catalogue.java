package dev.crossq.engine.function;

import dev.crossq.engine.function.aggregate.AggregateFunctions;
import dev.crossq.grammar.Language;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds functions by name. */
public final class Catalogue {
    private static final Map<Family, List<FunctionEntry>> LOADED = new ConcurrentHashMap<>();

    private Catalogue() {}

    public static List<FunctionEntry> entries(Family family) {
        return LOADED.computeIfAbsent(family, Family::load);
    }

    public static List<FunctionEntry> all() {
        return Arrays.stream(Family.values())
                .flatMap(family -> entries(family).stream())
                .toList();
    }

    public static @Nullable FunctionEntry scalar(String name, Language language) {
        return find(name, language, false);
    }

    /** An aggregate or window function. */
    public static @Nullable FunctionEntry aggregate(String name, Language language) {
        return find(
                AggregateFunctions.isPercentileShortcut(name) ? AggregateFunctions.PERCENTILE_SHORTCUT : name,
                language,
                true);
    }

    /** Whether some function of this name takes so many arguments. */
    public static boolean takes(String name, int arguments, Language language) {
        FunctionEntry aggregate = aggregate(name, language);
        if (aggregate != null && aggregate.takes(arguments)) {
            return true;
        }
        FunctionEntry scalar = scalar(name, language);
        return scalar != null && scalar.takes(arguments);
    }

    private static @Nullable FunctionEntry find(String name, Language language, boolean aggregates) {
        String wanted = name.toLowerCase(Locale.ROOT);
        for (Family family : Family.values()) {
            if (family.aggregates() == aggregates && family.has(wanted)) {
                for (FunctionEntry entry : entries(family)) {
                    if (entry.isIn(language) && entry.names().contains(wanted)) {
                        return entry;
                    }
                }
            }
        }
        return null;
    }

    public static List<String> names(Language language) {
        return all().stream()
                .filter(entry -> entry.isIn(language))
                .flatMap(entry -> entry.names().stream())
                .distinct()
                .toList();
    }
}
