package dev.crossq.grammar.builder;

import dev.crossq.grammar.SyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Recognizes, where parsing has failed, what other SQL dialects have and crossq lacks, and names the way round it. */
final class ForeignSyntax {
    /** How many tokens into a construct the parser can get. */
    private static final int REACH = 3;

    private static final String JOIN_INSTEAD =
            "join the subquery on its key; QUALIFY can keep the first few rows of each";

    /** Each construct by its first tokens. */
    private static final Map<String, String> WAYS_ROUND = Map.ofEntries(
            Map.entry("WITH RECURSIVE", "PPL's graphlookup follows chains of rows"),
            Map.entry("LATERAL (", JOIN_INSTEAD),
            Map.entry("CROSS APPLY", JOIN_INSTEAD),
            Map.entry("OUTER APPLY", JOIN_INSTEAD),
            Map.entry("LATERAL VIEW", "write FROM logs, UNNEST(tags) AS tag"),
            Map.entry("DISTINCT ON", "write QUALIFY ROW_NUMBER() OVER (PARTITION BY key ORDER BY …) = 1"),
            Map.entry("WITH TIES", "write QUALIFY RANK() OVER (ORDER BY …) <= n"),
            Map.entry("* EXCEPT (", "name the columns, or use PPL's fields -"),
            Map.entry("* EXCLUDE", "name the columns, or use PPL's fields -"),
            Map.entry("PIVOT (", "give each column a FILTER (WHERE …), or use PPL's chart"),
            Map.entry("TABLESAMPLE", "write WHERE RAND() < 0.1"),
            Map.entry("RESPECT NULLS", "leave it out: window functions keep nulls unless told to IGNORE NULLS"),
            Map.entry("SIMILAR TO", "use LIKE or REGEXP"),
            Map.entry("~", "use REGEXP"),
            Map.entry("COLLATE", "text compares by code point; LOWER(text) sets case aside"),
            Map.entry("AT TIME ZONE", "use CONVERT_TZ, or pass --timezone"),
            Map.entry("WITH TIME ZONE", "write TIMESTAMP, which is always an instant"),
            Map.entry("ARRAY [", "write ARRAY(1, 2)"),
            Map.entry("SHOW COLUMNS", "use DESCRIBE"));

    private ForeignSyntax() {}

    /** The error for a construct that begins at the token that did not fit, or shortly before; else null. */
    static @Nullable SyntaxException around(Token misfit, List<? extends Token> tokens) {
        for (int start = Math.max(0, misfit.getTokenIndex() - REACH); start <= misfit.getTokenIndex(); start++) {
            String phrase = "";
            for (Token token : tokens.subList(start, Math.min(tokens.size(), start + REACH))) {
                phrase = (phrase + " " + token.getText().toUpperCase(Locale.ROOT)).strip();
                if (WAYS_ROUND.containsKey(phrase)) {
                    return new SyntaxException(
                            Syntax.span(tokens.get(start), token),
                            name(phrase) + " is not supported",
                            WAYS_ROUND.get(phrase));
                }
            }
        }
        return null;
    }

    private static String name(String phrase) {
        return phrase.replace("(", "(…)").replace(" [", "[…]");
    }
}
