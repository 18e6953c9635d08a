package dev.crossq.grammar.builder;

import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.generated.QueryLexer;
import dev.crossq.grammar.token.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Recognizes, where parsing has failed, what other languages have and crossq lacks, and names the way round it. */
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
            Map.entry("COLLATE", "text compares by code point; LOWER(text) sets case aside"),
            Map.entry("AT TIME ZONE", "use CONVERT_TZ, or pass --timezone"),
            Map.entry("WITH TIME ZONE", "write TIMESTAMP, which is always an instant"),
            Map.entry("SHOW COLUMNS", "use DESCRIBE"));

    /** The commands of ES|QL and SPL that crossq lacks. */
    static final Map<String, String> COMMANDS = Map.ofEntries(
            Map.entry("enrich", "join the policy's index itself: LOOKUP JOIN index ON field"),
            Map.entry("fork", "write each branch as a subsearch of multisearch or append"),
            Map.entry("fuse", "group the rows by _id with stats"),
            Map.entry("change_point", "compare each row with those before it, using streamstats or trendline"),
            Map.entry("completion", "it needs a model on the server; export the rows with -o"),
            Map.entry("rerank", "it needs a model on the server; sort by _score"),
            Map.entry("uri_parts", "write eval path = url_part(url, 'PATH')"),
            Map.entry("transaction", "write stats min(@timestamp), max(@timestamp), count(), list(message) by FIELD"),
            Map.entry("tstats", "write source=INDEX | stats count() by FIELD"),
            Map.entry("accum", "write streamstats sum(FIELD) as total"),
            Map.entry(
                    "delta",
                    "write streamstats window=1 current=false last(FIELD) as before | eval delta = FIELD - before"),
            Map.entry("autoregress", "write streamstats window=1 current=false last(FIELD) as before"),
            Map.entry("filldown", "write streamstats last(FIELD) as FIELD"),
            Map.entry("makemv", "write eval FIELD = split(FIELD, ',')"),
            Map.entry("strcat", "write eval NAME = concat(a, b)"),
            Map.entry("rangemap", "write eval range = case(n < 10, 'low', n < 100, 'high')"),
            Map.entry("uniq", "write dedup FIELD, ..."),
            Map.entry("distinct", "write dedup FIELD, ... or stats by FIELD, ..."),
            Map.entry("return", "end the subsearch with head N | fields FIELD"),
            Map.entry("format", "leave it out: a subsearch by itself filters by its columns"),
            Map.entry("map", "use join, or a subsearch in where"),
            Map.entry("inputlookup", "write source='FILE.csv'"),
            Map.entry("outputlookup", "pass -o FILE.csv"),
            Map.entry("outputcsv", "pass -o FILE.csv"),
            Map.entry("cluster", "use patterns"),
            Map.entry("contingency", "write chart count() over A by B"),
            Map.entry("untable", "use transpose"),
            Map.entry("filter", "use where"),
            Map.entry("select", "use fields or keep"),
            Map.entry("project", "use fields or keep"),
            Map.entry("extend", "use eval"),
            Map.entry("summarize", "write stats count() by FIELD"),
            Map.entry("group", "write stats count() by FIELD"),
            Map.entry("count", "write stats count()"),
            Map.entry("order", "write sort FIELD"),
            Map.entry("take", "use head"),
            Map.entry("grep", "write search WORD, or regex FIELD='PATTERN'"));

    private static final Pattern WRITE =
            Pattern.compile("(?i)(insert|replace|merge|upsert) (into|overwrite) .*|delete from .*|update .+ set .*"
                    + "|(create|alter|drop|truncate) (\\w+ ){0,3}(table|view|index|schema|database) .*");

    private ForeignSyntax() {}

    /** Refuses a statement that would change data, which could otherwise pass for the words of a search. */
    static void refuseWrites(List<? extends Token> tokens) {
        List<? extends Token> first = tokens.stream()
                .filter(token -> token.getStopIndex() >= token.getStartIndex())
                .limit(6)
                .toList();
        String words = first.stream().map(Token::getText).collect(Collectors.joining(" ", "", " "));
        if (WRITE.matcher(words).lookingAt()
                && tokens.stream().noneMatch(token -> token.getType() == QueryLexer.SOURCE)) {
            throw onlyReads(first.get(0));
        }
    }

    static SyntaxException onlyReads(Token verb) {
        return new SyntaxException(Tokens.span(verb), "crossq only reads data", null);
    }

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
        return phrase.replace("(", "(…)");
    }
}
