package dev.crossq.grammar.build;

import static dev.crossq.grammar.generated.QueryLexer.*;

import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.token.Keywords;
import dev.crossq.grammar.token.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops at the first token that does not fit, and says in the user's terms what could have stood there. */
final class ErrorReporter extends DefaultErrorStrategy {
    private static final int MOST_LISTED = 6;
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
    private final Language language;
    /** The states of the optional parts that were passed over at the current token. */
    private final List<Integer> passedOver = new ArrayList<>();

    private int position = -1;

    ErrorReporter(List<CommonToken> tokens, Language language) {
        this.tokens = tokens;
        this.language = language;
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
        Span span = Tokens.span(token);
        String text = token.getText();
        if (token.getType() == UNCLOSED) {
            String closer = text.startsWith("/") ? "*/" : text.substring(0, 1);
            String what = text.startsWith("/") ? "comment" : text.startsWith("`") ? "name" : "string";
            return new SyntaxException(span, "this " + what + " is never closed", "end it with " + closer);
        }
        if (tokens.size() == 1) {
            return new SyntaxException(span, "there is nothing to run", null);
        }
        Token before = tokens.get(Math.max(0, token.getTokenIndex() - 1));
        if (before.getType() == SEMICOLON && token.getType() != EOF) {
            return new SyntaxException(
                    Tokens.span(before), "there is more after this ';'", "give one statement at a time");
        }
        if (before.getText().equalsIgnoreCase("recursive") && expected.contains(AS)) {
            return new SyntaxException(
                    Tokens.span(before), "WITH RECURSIVE is not supported", "PPL's graphlookup follows chains of rows");
        }
        if (expected.contains(STATS) && token.getType() == NAME) {
            return unknownCommand(span, text, keywordsIn(expected));
        }
        SyntaxException misspelt = language == Language.SQL ? misspeltClause(before, token) : null;
        if (misspelt != null) {
            return misspelt;
        }
        String message = token.getType() == EOF ? "the statement ends too early" : "unexpected " + quote(text);
        boolean quotedName = language == Language.SQL
                && (text.startsWith("\"")
                        || (token.getType() == DOT && before.getText().startsWith("\"")));
        return new SyntaxException(
                span,
                message,
                quotedName ? "double quotes make a string; put a name in backticks" : hint(token, expected));
    }

    private static SyntaxException unknownCommand(Span span, String name, List<String> commands) {
        if (Set.of("ad", "ml", "kmeans").contains(name.toLowerCase(Locale.ROOT))) {
            return Syntax.needsPlugin(span, name, "ML Commons");
        }
        String hint = commands.contains(name.toLowerCase(Locale.ROOT))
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

    private @Nullable String hint(Token token, IntervalSet expected) {
        String text = token.getText();
        int type = token.getType();

        if (type == OTHER && "‘’“”".contains(text)) {
            return "use straight quotes";
        }
        if (type == OTHER && "&!?".contains(text)) {
            return text.equals("?") ? "write a parameter as $name" : text.equals("&") ? "write AND" : "write NOT";
        }
        if (type == PIPE && language == Language.SQL) {
            return "SQL has no pipes; a PPL query begins with source=";
        }
        if (type == NAME || type == WORD) {
            List<String> keywords = keywordsIn(expected);
            keywords.removeIf(text::equalsIgnoreCase);
            String similar = text.length() > 2 ? Suggestions.didYouMean(text, keywords) : null;
            if (similar != null) {
                return similar;
            }
        }
        List<String> choices = choices(expected);
        if (choices.isEmpty()) {
            return null;
        }
        String last = choices.remove(choices.size() - 1);
        String hint = "expected " + (choices.isEmpty() ? last : String.join(", ", choices) + " or " + last);
        return Keywords.isKeyword(type) && expected.contains(QUOTED_NAME) && expected.contains(NULL)
                ? hint + "; a field of this name needs backticks"
                : hint;
    }

    /** What was expected, with whole classes of tokens under one name. */
    private List<String> choices(IntervalSet expected) {
        if (expected.contains(STATS)) {
            return new ArrayList<>(List.of("a command"));
        }
        if (expected.contains(CAST)) {
            return new ArrayList<>(List.of("an expression"));
        }
        Set<String> choices = new LinkedHashSet<>();
        boolean afterValue = expected.contains(DOUBLE_COLON) && expected.contains(SLASH);
        if (afterValue) {
            choices.add("an operator");
        }
        for (int type : List.of(COMMA, CLOSE, CLOSE_SQUARE, PIPE)) {
            if (expected.contains(type)) {
                choices.add(VOCABULARY.getLiteralName(type));
            }
        }
        for (int type : expected.toList()) {
            String name = afterValue && continuesValue(type) ? null : nameOf(type, expected);
            if (name != null && choices.size() < MOST_LISTED) {
                choices.add(name);
            }
        }
        if (expected.contains(EOF)) {
            choices.add("the end");
        }
        return new ArrayList<>(choices);
    }

    private static boolean continuesValue(int type) {
        return switch (type) {
            case DIV,
                    MOD,
                    OPEN_SQUARE,
                    AND,
                    OR,
                    XOR,
                    NOT,
                    IS,
                    IN,
                    BETWEEN,
                    LIKE,
                    ILIKE,
                    CONTAINS,
                    REGEXP,
                    ESCAPE,
                    FILTER,
                    OVER,
                    FOR,
                    NAME,
                    QUOTED_NAME,
                    STRING,
                    OPEN -> true;
            default -> type >= EQUAL;
        };
    }

    private @Nullable String nameOf(int type, IntervalSet expected) {
        return switch (type) {
            case EOF, SEMICOLON, Token.EPSILON, DOT -> null;
            case WORD, NAME, QUOTED_NAME -> "a name";
            case STRING, NUMBER, PARAMETER ->
                expected.contains(QUOTED_NAME) || type == PARAMETER ? null : type == STRING ? "a string" : "a number";
            case OPTION -> "an option";
            case QUERY_OPEN -> language == Language.SQL ? "'('" : null;
            case SUBSEARCH_OPEN -> language == Language.PPL ? "a [subsearch]" : null;
            default -> {
                if (Keywords.isAlsoName(type) && expected.contains(QUOTED_NAME)) {
                    yield null;
                }
                yield Keywords.isKeyword(type) ? quote(spell(type)) : VOCABULARY.getLiteralName(type);
            }
        };
    }

    private List<String> keywordsIn(IntervalSet expected) {
        return expected.toList().stream()
                .filter(Keywords::isKeyword)
                .filter(type -> !Keywords.isAlsoName(type) || !expected.contains(QUOTED_NAME))
                .map(this::spell)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private String spell(int keyword) {
        String spelling = Keywords.spelling(keyword);
        return language == Language.SQL ? spelling.toUpperCase(Locale.ROOT) : spelling;
    }

    private static String quote(String text) {
        String shown = text.length() > 40 ? text.substring(0, 40) + "…" : text;
        return shown.startsWith("'") ? shown : "'" + shown + "'";
    }
}
