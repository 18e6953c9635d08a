package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.CommonToken;

/** Moves over the lexer's tokens, and gives each its final type. Offsets count from the current token. */
final class Cursor {
    private final List<CommonToken> input;
    private final List<CommonToken> output = new ArrayList<>();
    private int at;
    private int wordEnd;

    Cursor(List<CommonToken> input) {
        this.input = input;
    }

    /** How many tokens are left, not counting EOF. */
    int remaining() {
        return input.size() - 1 - at;
    }

    CommonToken token(int ahead) {
        return input.get(Math.min(at + ahead, input.size() - 1));
    }

    int type(int ahead) {
        return token(ahead).getType();
    }

    /** The lower-case text of a NAME, else the empty string. */
    String word(int ahead) {
        return type(ahead) == NAME ? token(ahead).getText().toLowerCase(Locale.ROOT) : "";
    }

    /** The type given to an earlier token, or EOF before the first. */
    int previous(int back) {
        return back > output.size() ? EOF : output.get(output.size() - back).getType();
    }

    /** Whether nothing, not even a space, stands between a token and the next. */
    boolean touchesNext(int ahead) {
        return token(ahead).getStopIndex() + 1 == token(ahead + 1).getStartIndex();
    }

    boolean touchesPrevious() {
        return at > 0 && touchesNext(-1);
    }

    /** Whether the token before can end a value, so that an operator or a clause is due. */
    boolean afterOperand() {
        return endsOperand(1);
    }

    boolean endsOperand(int back) {
        return switch (previous(back)) {
            case NAME,
                    QUOTED_NAME,
                    WORD,
                    TERM,
                    STRING,
                    NUMBER,
                    DURATION,
                    PARAMETER,
                    NULL,
                    TRUE,
                    FALSE,
                    END,
                    ASC,
                    DESC,
                    CLOSE,
                    CLOSE_SQUARE,
                    CLOSE_CURLY -> true;
            case STAR -> previous(back + 1) == DOT;
            default -> Keywords.isAlsoName(previous(back));
        };
    }

    void keep() {
        emit(type(0));
    }

    void emit(int type) {
        CommonToken token = input.get(at++);
        token.setType(type);
        output.add(token);
    }

    /** Passes over tokens that say nothing. */
    void skip(int length) {
        at += length;
    }

    /** Adds a token that has no text. */
    void supply(int type) {
        output.add(joined(type, token(0).getStartIndex() - 1));
    }

    /** How many tokens, from the current one, make one unquoted word. */
    int wordLength() {
        if (wordEnd <= at && isPiece(type(0))) {
            int length = 1;
            while (touchesNext(length - 1) && isPiece(type(length))) {
                length++;
            }
            wordEnd = at + length;
        }
        return Math.max(0, wordEnd - at);
    }

    /** Takes the word that starts here as one token, or else just the current token. */
    void emitWord() {
        int length = wordLength();
        if (length > 1) {
            emitJoined(WORD, length);
        } else if (type(0) == NAME || type(0) == DURATION || type(0) == STAR || type(0) == PERCENT) {
            emit(WORD);
        } else {
            keep();
        }
    }

    /** Takes so many tokens as one. */
    void emitJoined(int type, int length) {
        output.add(joined(type, token(length - 1).getStopIndex()));
        at += length;
    }

    List<CommonToken> finish() {
        keep();
        return output;
    }

    private CommonToken joined(int type, int stop) {
        CommonToken token = new CommonToken(token(0));
        token.setType(type);
        token.setStopIndex(stop);
        token.setText(null);
        return token;
    }

    private static boolean isPiece(int type) {
        return switch (type) {
            case NAME,
                    QUOTED_NAME,
                    NUMBER,
                    DURATION,
                    PARAMETER,
                    STAR,
                    MINUS,
                    PLUS,
                    DOT,
                    SLASH,
                    PERCENT,
                    OPEN_CURLY,
                    CLOSE_CURLY,
                    COLON,
                    OTHER -> true;
            default -> false;
        };
    }
}
