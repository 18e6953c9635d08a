package dev.crossq.grammar;

import dev.crossq.grammar.generated.QueryLexer;
import dev.crossq.grammar.token.Keywords;
import dev.crossq.grammar.token.Tokens;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CommonToken;

/** The tokens of any text, finished or not, for highlighting and completion. */
public final class Lexing {
    private Lexing() {}

    public record Token(Span span, Kind kind) {}

    /** A word is a KEYWORD only where it acts as one, and an unquoted pattern such as {@code eu:logs-*} is one NAME. */
    public enum Kind {
        KEYWORD,
        NAME,
        QUOTED_NAME,
        /** The name in a command's {@code name=value}. */
        OPTION,
        STRING,
        NUMBER,
        OPERATOR,
        PIPE,
        BRACKET,
        COMMA,
        SEMICOLON,
        COMMENT,
        PARAMETER,
        /** A string, quoted name or comment that runs to the end of the text. */
        UNCLOSED,
        /** A character that has no meaning here. */
        OTHER
    }

    /** The tokens in order, without the space between them. Never throws. */
    public static List<Token> tokens(String text, Language language) {
        Tokens all = Tokens.ofStatement(text, language);
        return Stream.concat(all.significant().stream(), all.comments().stream())
                .filter(token -> token.getType() != QueryLexer.EOF && token.getStopIndex() >= token.getStartIndex())
                .sorted(Comparator.comparingInt(CommonToken::getStartIndex))
                .map(token -> new Token(Tokens.span(token), kind(token.getType())))
                .toList();
    }

    private static Kind kind(int type) {
        return switch (type) {
            case QueryLexer.NAME, QueryLexer.WORD, QueryLexer.TERM, QueryLexer.LABEL -> Kind.NAME;
            case QueryLexer.QUOTED_NAME -> Kind.QUOTED_NAME;
            case QueryLexer.OPTION -> Kind.OPTION;
            case QueryLexer.STRING -> Kind.STRING;
            case QueryLexer.NUMBER, QueryLexer.DURATION -> Kind.NUMBER;
            case QueryLexer.PIPE -> Kind.PIPE;
            case QueryLexer.COMMA -> Kind.COMMA;
            case QueryLexer.SEMICOLON -> Kind.SEMICOLON;
            case QueryLexer.COMMENT -> Kind.COMMENT;
            case QueryLexer.PARAMETER -> Kind.PARAMETER;
            case QueryLexer.UNCLOSED -> Kind.UNCLOSED;
            case QueryLexer.OTHER -> Kind.OTHER;
            case QueryLexer.OPEN,
                    QueryLexer.QUERY_OPEN,
                    QueryLexer.CLOSE,
                    QueryLexer.OPEN_SQUARE,
                    QueryLexer.SUBSEARCH_OPEN,
                    QueryLexer.CLOSE_SQUARE,
                    QueryLexer.OPEN_CURLY,
                    QueryLexer.CLOSE_CURLY -> Kind.BRACKET;
            default -> Keywords.isKeyword(type) ? Kind.KEYWORD : Kind.OPERATOR;
        };
    }
}
