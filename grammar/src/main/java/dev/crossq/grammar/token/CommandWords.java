package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.*;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the words of one PPL command are read.
 *
 * @param bare whether it is made of unquoted words ({@code logs-*}) rather than of expressions ({@code a-b})
 * @param options whether a name before {@code =} is an option
 * @param keywords the keywords that only this command has
 */
record CommandWords(int command, boolean bare, boolean options, Set<Integer> keywords) {
    /** For what is inside brackets, and belongs to no command. */
    static final CommandWords EXPRESSION = new CommandWords(EOF, false, false, Set.of());

    static final CommandWords FIELD_LIST = new CommandWords(EOF, true, false, Set.of());

    /** The keyword that a word stands for at the start of a command. */
    static int keyword(String word) {
        return switch (word) {
            case "bucket" -> BIN;
            case "inlinestats" -> EVENTSTATS;
            case "mv_expand" -> EXPAND;
            default -> Keywords.typeOf(word);
        };
    }

    /** The command that a keyword begins, if any. */
    static @Nullable CommandWords of(int command) {
        return switch (command) {
            case WHERE, CONTRAST, EVAL, FIELDFORMAT, ROW, SORT -> new CommandWords(command, false, false, Set.of());
            case STATS, EVENTSTATS -> expressions(command, BY, WHERE);
            case STREAMSTATS, PATTERNS, TIMECHART, CHART -> expressions(command, BY);
            case FILLNULL -> expressions(command, WITH, USING);
            case TRENDLINE -> expressions(command, SORT);
            case CONVERT -> expressions(command);
            case SEARCH -> new CommandWords(command, true, false, Set.of(AND, OR, NOT, IN, AS, EXISTS));
            case REGEX, DESCRIBE, SHOW -> new CommandWords(command, true, false, Set.of());
            case FROM -> words(command, AS, METADATA);
            case RENAME, BIN, EXPAND, FLATTEN, UNION, GRAPHLOOKUP -> words(command, AS);
            case HEAD, LIMIT -> words(command, FROM);
            case TOP, RARE -> words(command, BY);
            case REPLACE -> words(command, WITH, IN);
            case XYSERIES -> words(command, IN);
            case JOIN -> words(command, ON, WHERE, AS);
            case LOOKUP -> words(command, AS, REPLACE, APPEND, OUTPUT);
            case ADDCOLTOTALS,
                    ADDTOTALS,
                    APPEND,
                    APPENDCOL,
                    APPENDPIPE,
                    DEDUP,
                    DISSECT,
                    DROP,
                    EXTRACT,
                    FIELDS,
                    FIELDSUMMARY,
                    FOREACH,
                    GROK,
                    INSIST,
                    KEEP,
                    MAKERESULTS,
                    MULTISEARCH,
                    MVCOMBINE,
                    MVEXPAND,
                    NOMV,
                    PARSE,
                    REVERSE,
                    REX,
                    SAMPLE,
                    SPATH,
                    TABLE,
                    TAIL,
                    TIMEWRAP,
                    TRANSPOSE -> words(command);
            default -> null;
        };
    }

    /** The same command from a point on where it is read the other way. */
    CommandWords withBare(boolean isBare) {
        return new CommandWords(command, isBare, options, keywords);
    }

    private static CommandWords expressions(int command, Integer... keywords) {
        return new CommandWords(command, false, true, Set.of(keywords));
    }

    private static CommandWords words(int command, Integer... keywords) {
        return new CommandWords(command, true, true, Set.of(keywords));
    }
}
