package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.quote;
import static dev.crossq.grammar.generated.QueryLexer.*;

import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.token.Keywords;
import dev.crossq.grammar.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops at the first token that does not fit, and says in the user's terms what could have stood there. */
final class ErrorReporter extends DefaultErrorStrategy {

    private static final List<String> CLAUSES = List.of(
            "FROM",
            "WHERE",
            "GROUP",
            "HAVING",
            "ORDER",
            "LIMIT",
            "OFFSET",
            "JOIN",
            "UNION",
            "DISTINCT",
            "INNER",
            "LEFT",
            "QUALIFY");

    private final List<CommonToken> tokens;
    private final Dialect dialect;
    /** The states of the optional parts that were passed over at the current token. */
    private final List<Integer> passedOver = new ArrayList<>();

    private int position = -1;

    ErrorReporter(List<CommonToken> tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    @Override
    public void sync(Parser parser) {
        if (position != parser.getInputStream().index()) {
            position = parser.getInputStream().index();
            passedOver.clear();
        }
        passedOver.add(parser.getState());
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw describe(parser, parser.getCurrentToken());
    }

    @Override
    public void reportError(Parser parser, RecognitionException error) {
        throw describe(parser, error.getOffendingToken());
    }

    private SyntaxException describe(Parser parser, Token token) {
        IntervalSet expected = new IntervalSet();
        if (token.getTokenIndex() == parser.getCurrentToken().getTokenIndex()) {
            sync(parser);
            expected.addAll(parser.getExpectedTokens());
            passedOver.forEach(state -> expected.addAll(
                    parser.getATN().nextTokens(parser.getATN().states.get(state))));
        }
        return describe(token, new ExpectedTokens(expected, dialect));
    }

    private SyntaxException describe(Token token, ExpectedTokens expected) {
        Span span = Tokens.span(token);
        String text = token.getText();
        if (token.getType() == UNCLOSED) {
            return unclosed(span, text);
        }
        if (tokens.size() == 1) {
            return new SyntaxException(span, "there is nothing to run", null);
        }
        Token before = tokens.get(Math.max(0, token.getTokenIndex() - 1));
        if (before.getType() == SEMICOLON && token.getType() != EOF) {
            return new SyntaxException(
                    Tokens.span(before), "there is more after this ';'", "give one statement at a time");
        }
        if (expected.includeCommands() && token.getType() == NAME) {
            return unknownCommand(span, text, expected.keywords());
        }
        SyntaxException foreign = ForeignSyntax.around(token, tokens);
        if (foreign != null) {
            return foreign;
        }
        String message = token.getType() == EOF ? "the statement ends too early" : "unexpected " + quote(text);
        return switch (dialect.language()) {
            case SQL ->
                Objects.requireNonNullElseGet(
                        misspeltClause(before, token),
                        () -> new SyntaxException(span, message, hintInSql(before, token, expected)));
            case PPL -> new SyntaxException(span, message, hintInPipeline(token, expected));
        };
    }

    private static @Nullable String hintInSql(Token before, Token token, ExpectedTokens expected) {
        if (token.getText().startsWith("\"")
                || (token.getType() == DOT && before.getText().startsWith("\""))) {
            return "double quotes make a string; put a name in backticks";
        }
        return token.getType() == PIPE ? "SQL has no pipes; a PPL query begins with source=" : hint(token, expected);
    }

    private @Nullable String hintInPipeline(Token token, ExpectedTokens expected) {
        String word = lowerCase(token);
        if (word.equals("by")
                && token.getTokenIndex() > 1
                && tokens.get(token.getTokenIndex() - 2).getType() == LIMIT) {
            return "for the first N rows of each group, write dedup N FIELD";
        }
        if (expected.includes(PIPE)
                && Set.of("where", "stats", "eval", "sort", "keep", "limit").contains(word)) {
            return "put | before each command";
        }
        return word.equals("select") ? "SQL begins with SELECT; in a pipeline, write | keep" : hint(token, expected);
    }

    private static SyntaxException unclosed(Span span, String text) {
        if (text.startsWith("/")) {
            return new SyntaxException(span, "this comment is never closed", "end it with */");
        }
        if (text.startsWith("\"\"\"")) {
            return new SyntaxException(span, "this string is never closed", "end it with \"\"\"");
        }
        char quote = text.charAt(0);
        boolean escaped = quote != '`' && text.contains("\\" + quote);
        return new SyntaxException(
                span,
                "this " + (quote == '`' ? "name" : "string") + " is never closed",
                "end it with " + quote
                        + (escaped ? "; a backslash escapes a quote, so write \\\\ for one at the end" : ""));
    }

    private static SyntaxException unknownCommand(Span span, String name, List<String> commands) {
        if (Set.of("ad", "ml", "kmeans").contains(name.toLowerCase(Locale.ROOT))) {
            return Syntax.needsPlugin(span, name, "ML Commons");
        }

        String instead = ForeignSyntax.COMMANDS.get(name.toLowerCase(Locale.ROOT));
        if (instead != null) {
            return new SyntaxException(span, "there is no command " + quote(name), instead);
        }
        String hint = commands.stream().anyMatch(name::equalsIgnoreCase)
                ? "did you mean '" + name + " join'?"
                : Suggestions.didYouMean(name, commands);
        return new SyntaxException(span, "unknown command " + quote(name), hint);
    }

    /** In {@code SELECT a FORM t} the parser takes FORM for an alias, and only stumbles over the next word. */
    private static @Nullable SyntaxException misspeltClause(Token before, Token token) {
        boolean suspect = before.getType() == NAME
                && before.getText().length() > 3
                && token.getType() != EOF
                && !Keywords.isKeyword(token.getType())
                && !CLAUSES.contains(before.getText().toUpperCase(Locale.ROOT));
        String hint = suspect ? Suggestions.didYouMean(before.getText(), CLAUSES) : null;
        return hint == null
                ? null
                : new SyntaxException(Tokens.span(before), "unexpected " + quote(before.getText()), hint);
    }

    private static @Nullable String hint(Token token, ExpectedTokens expected) {
        String text = token.getText();
        int type = token.getType();
        String instead = switch (text) {
            case "‘", "’", "“", "”" -> "use straight quotes";
            case "?" -> "write a parameter as $name";
            case "~" -> "use regexp_like(text, pattern)";
            case "&" -> "write AND";
            case "!" -> "write NOT";
            case "^" -> "write pow(x, y)";

            default ->
                (type == NAME || type == WORD) && text.length() > 2
                        ? Suggestions.didYouMean(
                                text,
                                expected.keywords().stream()
                                        .filter(keyword -> !keyword.equalsIgnoreCase(text))
                                        .toList())
                        : null;
        };
        if (instead != null) {
            return instead;
        }
        if ((type == UNION || type == INTERSECT || type == EXCEPT) && expected.includes(LIMIT)) {
            return "put a query that has its own ORDER BY or LIMIT in brackets";
        }
        boolean couldBeField = Keywords.isKeyword(type) && expected.includes(QUOTED_NAME) && expected.includes(NULL);
        return couldBeField ? expected.hint() + "; a field of this name needs backticks" : expected.hint();
    }
}
