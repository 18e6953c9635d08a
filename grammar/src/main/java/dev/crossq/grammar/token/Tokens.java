package dev.crossq.grammar.token;

import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.generated.QueryLexer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of a text. Making them never fails: what cannot be read is an OTHER or UNCLOSED token.
 *
 * @param significant what the parser reads, ending with EOF
 */
public record Tokens(List<CommonToken> significant, List<CommonToken> comments) {
    /** The tokens as the lexer gives them, with every word a NAME. */
    public static Tokens lex(String text, @Nullable Language language) {
        // A buffer of chars, not of code points, so that offsets are UTF-16.
        CharStream characters =
                CodePointCharStream.fromBuffer(CodePointBuffer.withChars(CharBuffer.wrap(text.toCharArray())));
        QueryLexer lexer = new QueryLexer(characters);
        lexer.removeErrorListeners();
        CommentStyles styles = new CommentStyles(language);
        Tokens tokens = new Tokens(new ArrayList<>(), new ArrayList<>());
        CommonToken token;
        do {
            token = (CommonToken) lexer.nextToken();
            if (token.getType() == QueryLexer.COMMENT) {
                tokens.comments.add(token);
                continue;
            }
            tokens.significant.add(token);
            if (token.getType() == QueryLexer.SEMICOLON) {
                styles = new CommentStyles(language);
            } else if (!styles.isSettled()) {
                styles.see(token.getText());
            }
            lexer.pplComments = styles.ppl();
            lexer.sqlComments = styles.sql();
            lexer.inPath = lexer.inPath
                    ? characters.LA(1) > ' ' && token.getType() != QueryLexer.SEMICOLON
                    : characters.LA(1) == '/' && styles.beginsPath(characters.LA(-1), characters.LA(2));
        } while (token.getType() != Token.EOF);
        return tokens;
    }

    /** The tokens of a statement, with their keywords and words. */
    public static Tokens ofStatement(String text, Language language) {
        return classify(text, language, true);
    }

    public static Tokens ofExpression(String text, Language language) {
        return classify(text, language, false);
    }

    private static Tokens classify(String text, Language language, boolean statement) {
        Tokens raw = lex(text, language);
        Cursor cursor = new Cursor(raw.significant);
        if (language == Language.SQL) {
            new SqlClassifier(cursor, statement).run();
        } else {
            new PplClassifier(cursor, statement).run();
        }
        return new Tokens(cursor.finish(), raw.comments);
    }

    public static Span span(Token token) {
        return new Span(token.getStartIndex(), Math.max(token.getStartIndex(), token.getStopIndex() + 1));
    }
}
