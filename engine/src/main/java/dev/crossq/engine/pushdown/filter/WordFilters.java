package dev.crossq.engine.pushdown.filter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.schema.FieldMapping;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Narrows {@code =} and {@code LIKE} on a text field to the documents that have the pattern's words. It relies on how the standard
 * analyzer treats ASCII: it keeps letters and digits together, always breaks at certain other characters, and lowers their case.
 *
 * <pre>message LIKE '%retry after time%'  →  the word "after", and a word that starts with "time"</pre>
 */
final class WordFilters {
    /** Unlike {@code . , : ; ' " _}, these never join the letters around them. */
    private static final String BREAKS = " \t\r\n=/()[]{}<>!?$&+-@|~^";

    private static final Pattern RUN = Pattern.compile("[A-Za-z0-9]+");

    /** The analyzer cuts a word after 255 UTF-16 units, which may be in the middle of what is sought. */
    private static final String MAYBE_CUT = ".{127,}";

    private static final int LONGEST_RUN = 100;
    private static final int SHORTEST_PART = 3;
    private static final int MOST_WORDS = 4;
    private static final int MOST_CANDIDATES = 20;

    /** Letters and digits in a pattern. {@code starts} and {@code ends} say whether a word is sure to do so with them. */
    private record Run(String text, boolean starts, boolean ends) {
        boolean isWord() {
            return starts && ends;
        }
    }

    private final FieldMapping field;
    private final boolean wholeWordsOnly;

    /** @param wholeWordsOnly for a cluster that refuses to search for parts of words */
    WordFilters(FieldMapping field, boolean wholeWordsOnly) {
        this.field = field;
        this.wholeWordsOnly = wholeWordsOnly;
    }

    /** Matches at least the documents with one of these values; null if nothing is gained. */
    @Nullable
    Clause anyOf(List<Object> values) {
        List<Clause> each = values.stream()
                .limit(MOST_CANDIDATES)
                .map(value -> having(runs(value.toString())))
                .filter(Objects::nonNull)
                .toList();
        return each.size() == values.size() ? Clause.combine(each, false) : null;
    }

    /** The same for a LIKE pattern, whether or not it minds case. */
    @Nullable
    Clause like(String pattern) {
        // What a backslash escapes is left to the local test, as a wildcard is.
        return having(runs(pattern.replaceAll("(?s)\\\\.?", "%")));
    }

    private static List<Run> runs(String text) {
        return RUN.matcher(text)
                .results()
                .filter(run -> run.group().length() <= LONGEST_RUN)
                .map(run -> new Run(
                        run.group().toLowerCase(Locale.ROOT), isBreak(text, run.start() - 1), isBreak(text, run.end())))
                .toList();
    }

    private static boolean isBreak(String text, int at) {
        return at < 0 || at == text.length() || BREAKS.indexOf(text.charAt(at)) >= 0;
    }

    /** Looking inside words goes through all the field's words, so it is the last resort. */
    private @Nullable Clause having(List<Run> runs) {
        List<Run> usable = runs.stream()
                .filter(run -> run.isWord() || (!wholeWordsOnly && run.text().length() >= SHORTEST_PART))
                .sorted(Comparator.comparing((Run run) -> !run.starts())
                        .thenComparing(run -> -run.text().length()))
                .toList();
        if (usable.isEmpty()) {
            return null;
        }
        List<JsonNode> queries = usable.stream()
                .filter(run -> run.starts() || run.equals(usable.get(0)))
                .limit(MOST_WORDS)
                .map(this::query)
                .toList();
        JsonNode query = Queries.nested(field.nestedPaths(), Queries.all(queries));
        return new Clause(query, "the index holds only the words of " + field.path(), Set.of(), queries.size(), false);
    }

    private JsonNode query(Run run) {
        JsonNode text =
                JsonNodeFactory.instance.textNode(run.starts() ? run.text() : ".*" + run.text() + ".*|" + MAYBE_CUT);
        return Queries.leaf(run.isWord() ? "term" : run.starts() ? "prefix" : "regexp", field.path(), text);
    }
}
