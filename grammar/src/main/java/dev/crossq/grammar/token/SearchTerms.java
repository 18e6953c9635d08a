package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.CLOSE;
import static dev.crossq.grammar.generated.QueryLexer.CLOSE_CURLY;
import static dev.crossq.grammar.generated.QueryLexer.CLOSE_SQUARE;
import static dev.crossq.grammar.generated.QueryLexer.COLON;
import static dev.crossq.grammar.generated.QueryLexer.COMMA;
import static dev.crossq.grammar.generated.QueryLexer.EOF;
import static dev.crossq.grammar.generated.QueryLexer.IN;
import static dev.crossq.grammar.generated.QueryLexer.NAME;
import static dev.crossq.grammar.generated.QueryLexer.OPEN;
import static dev.crossq.grammar.generated.QueryLexer.OPEN_CURLY;
import static dev.crossq.grammar.generated.QueryLexer.OPEN_SQUARE;
import static dev.crossq.grammar.generated.QueryLexer.PIPE;
import static dev.crossq.grammar.generated.QueryLexer.QUOTED_NAME;
import static dev.crossq.grammar.generated.QueryLexer.SEMICOLON;
import static dev.crossq.grammar.generated.QueryLexer.STAR;
import static dev.crossq.grammar.generated.QueryLexer.STRING;
import static dev.crossq.grammar.generated.QueryLexer.UNCLOSED;

import java.util.Set;
import java.util.stream.Stream;

/** Finds where a term in Lucene's or KQL's syntax ends among the words of a search. */
final class SearchTerms {
    private SearchTerms() {}

    /** How many tokens make the term that starts here; 0 if it is an ordinary word. */
    static int length(Cursor cursor) {
        int previous = cursor.previous(1);
        if (Keywords.isComparator(previous) || previous == COMMA || (previous == OPEN && cursor.previous(2) == IN)) {
            return 0;
        }
        boolean signed = cursor.touchesNext(0)
                && Set.of("-", "+", "!").contains(cursor.token(0).getText());
        int start = signed ? 1 : 0;
        int word = Math.max(cursor.wordLength(), start + 1);
        int type = cursor.type(start);
        if (type == NAME || type == QUOTED_NAME || type == STAR || type == STRING) {
            int colon = start + 1;
            while (colon < word && cursor.type(colon) != COLON) {
                colon++;
            }
            if (cursor.type(colon) == COLON) {
                return valueEnd(cursor, colon + 1);
            }
            boolean fuzzy = Stream.of(word - 2, word - 1, word)
                    .anyMatch(at -> at > 0 && cursor.token(at).getText().equals("~"));
            if ((signed || fuzzy) && !Keywords.isComparator(cursor.type(word))) {
                return valueEnd(cursor, start);
            }
        }
        return 0;
    }

    /** The end of the value that starts at a token; 0 if none does. */
    private static int valueEnd(Cursor cursor, int start) {
        int at = Keywords.isComparator(cursor.type(start)) ? start + 1 : start;
        // In "failed: OR refused" the colon ends a word.
        boolean operator = at > 1
                && !cursor.touchesNext(at - 1)
                && Set.of("and", "or", "not").contains(cursor.word(at))
                && !cursor.touchesNext(at)
                && !ends(cursor, at + 1);
        if (operator || ends(cursor, at)) {
            return 0;
        }
        int depth = 0;
        do {
            if (cursor.token(at).getText().equals("\\") && cursor.type(at + 1) != EOF) {
                // What a backslash escapes belongs to the value, a space too.
                at++;
            } else {
                depth += switch (cursor.type(at)) {
                    case OPEN, OPEN_SQUARE, OPEN_CURLY -> 1;
                    case CLOSE, CLOSE_SQUARE, CLOSE_CURLY -> -1;
                    default -> 0;
                };
            }
            at++;
        } while (depth > 0 ? cursor.type(at) != EOF : cursor.touchesNext(at - 1) && !ends(cursor, at));
        return at;
    }

    private static boolean ends(Cursor cursor, int at) {
        return switch (cursor.type(at)) {
            case EOF, PIPE, SEMICOLON, CLOSE, CLOSE_SQUARE, UNCLOSED -> true;
            default -> false;
        };
    }
}
