package dev.crossq.engine.pushdown.filter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** LIKE patterns as the cluster's queries. */
final class LikePatterns {
    private static final int LONGEST_REGEXP = 1_000;
    /** More wildcards than this may be too complex for the cluster's automaton. */
    private static final int MOST_WILDCARDS = 8;
    /** Capitals that are not the upper case of their own lower case. */
    private static final String OTHER_CAPITALS = "\u0130\u212A\u212B\u2126\u1E9E\u03F4\u01C5\u01C8\u01CB\u01F2";

    private LikePatterns() {}

    /** Null if the cluster might refuse it. A regexp is used since {@code case_insensitive} folds ASCII only. */
    static @Nullable JsonNode query(String field, String pattern, boolean ignoresCase, IndexGroup group) {
        StringBuilder regexp = new StringBuilder();
        int[] characters = pattern.codePoints().toArray();
        int wildcards = 0;
        for (int i = 0; i < characters.length; i++) {
            int c = characters[i];
            if (c == '%' || c == '_') {
                regexp.append(c == '%' ? ".*" : ".");
                wildcards++;
            } else {
                regexp.append(plain(c == '\\' && i + 1 < characters.length ? characters[++i] : c, ignoresCase));
            }
        }
        return regexp.length() > group.limit(IndexGroup.Kind.LIMITS_REGEX_LENGTH, LONGEST_REGEXP)
                        || wildcards > MOST_WILDCARDS
                        || characters.length > 200
                ? null
                : Queries.leaf(
                        "regexp",
                        field,
                        Json.object().put("value", regexp.toString()).put("flags", "NONE"));
    }

    private static String plain(int character, boolean ignoresCase) {
        int lower = Character.toLowerCase(character);
        int[] spellings = !ignoresCase
                ? new int[] {character}
                : IntStream.concat(IntStream.of(lower, character, Character.toUpperCase(lower)), OTHER_CAPITALS.chars())
                        .filter(c -> Character.toLowerCase(c) == lower)
                        .distinct()
                        .toArray();
        String text = new String(spellings, 0, spellings.length);
        return spellings.length > 1
                ? "[" + text + "]"
                : character > 127 || Character.isLetterOrDigit(character) ? text : "\\" + text;
    }
}
