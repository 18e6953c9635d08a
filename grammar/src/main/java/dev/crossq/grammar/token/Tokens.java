package dev.crossq.grammar.token;

import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.generated.QueryLexer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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
 * @param dialect that of the last statement, once the tokens are classified
 */
public record Tokens(List<CommonToken> significant, List<CommonToken> comments, Dialect dialect) {
    /** The tokens as the lexer gives them, with every word a NAME. */
    public static Tokens lex(String text, @Nullable Language language) {
        return lex(text, () -> new CommentStyles(language));
    }

    private static Tokens lex(String text, Supplier<CommentStyles> atStart) {
        // A buffer of chars, not of code points, so that offsets are UTF-16.
        CharStream characters =
                CodePointCharStream.fromBuffer(CodePointBuffer.withChars(CharBuffer.wrap(text.toCharArray())));
        QueryLexer lexer = new QueryLexer(characters);
        lexer.removeErrorListeners();
        CommentStyles styles = atStart.get();
        Tokens tokens = new Tokens(new ArrayList<>(), new ArrayList<>(), Dialect.PPL);
        CommonToken token;
        do {
            token = (CommonToken) lexer.nextToken();
            if (token.getType() == QueryLexer.COMMENT) {
                tokens.comments.add(token);
                continue;
            }
            if (styles.rawStrings()
                    && characters.index() > token.getStartIndex()
                    && text.charAt(token.getStartIndex()) == '"') {
                EsqlStrings.read(token, text);
                characters.seek(token.getStopIndex() + 1);
            }
            tokens.significant.add(token);
            if (token.getType() == QueryLexer.SEMICOLON) {
                styles = atStart.get();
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
        return classify(lex(text, language), Dialect.of(language, ""), true);
    }

    public static Tokens ofExpression(String text, Dialect dialect) {
        return classify(lex(text, () -> new CommentStyles(dialect)), dialect, false);
    }

    private static Tokens classify(Tokens raw, Dialect assumed, boolean statement) {
        Cursor cursor = new Cursor(raw.significant);
        Dialect dialect = switch (assumed.language()) {
            case SQL -> {
                new SqlClassifier(cursor, statement).run();
                yield assumed;
            }
            case PPL -> new PplClassifier(cursor, assumed, statement).run();
        };
        return new Tokens(cursor.finish(), raw.comments, dialect);
    }

    public static Span span(Token token) {
        return new Span(token.getStartIndex(), Math.max(token.getStartIndex(), token.getStopIndex() + 1));
    }
}
