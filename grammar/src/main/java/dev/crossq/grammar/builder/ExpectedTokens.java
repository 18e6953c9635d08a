package dev.crossq.grammar.builder;

import static dev.crossq.grammar.generated.QueryLexer.*;

import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.token.Keywords;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Puts the tokens that the parser could have taken into a user's words. */
record ExpectedTokens(IntervalSet expected, Dialect dialect) {
    private static final int MOST_LISTED = 6;

    /** The keywords that would only crowd out likelier ones. */
    private static final Set<Integer> UNCOMMON = Set.of(
            ANTI, CROSS, FULL, INNER, LEFT, NATURAL, OUTER, RIGHT, SEMI, EXCEPT, FETCH, INTERSECT, QUALIFY, WINDOW,
            IGNORE, LATERAL, SEPARATOR, WITHIN);

    boolean includes(int type) {
        return expected.contains(type);
    }

    boolean includeCommands() {
        return includes(STATS);
    }

    List<String> keywords() {
        return expected.toList().stream()
                .filter(type -> Keywords.isKeyword(type) && !isJustAName(type))
                .map(this::spell)
                .toList();
    }

    /** Such as "expected ',' or ')'"; null if nothing is known. */
    @Nullable
    String hint() {
        List<String> choices = choices();
        if (choices.isEmpty()) {
            return null;
        }
        int last = choices.size() - 1;
        return "expected " + (last == 0 ? "" : String.join(", ", choices.subList(0, last)) + " or ")
                + choices.get(last);
    }

    /** What was expected, with whole classes of tokens under one name. */
    private List<String> choices() {
        if (includeCommands()) {
            return List.of("a command");
        }
        if (includes(CAST)) {
            return List.of("an expression");
        }
        Set<String> choices = new LinkedHashSet<>();
        boolean afterValue = includes(DOUBLE_COLON) && includes(SLASH);
        if (afterValue) {
            choices.add("an operator");
        }
        Stream.of(COMMA, CLOSE, CLOSE_SQUARE, PIPE)
                .filter(this::includes)
                .forEach(type -> choices.add(VOCABULARY.getLiteralName(type)));
        for (int type : expected.toList()) {
            boolean needless = isJustAName(type)
                    || (afterValue && continuesValue(type))
                    || (expected.size() > MOST_LISTED && isUncommon(type));
            String name = needless ? null : nameOf(type);
            if (name != null && choices.size() < MOST_LISTED) {
                choices.add(name);
            }
        }
        if (includes(EOF)) {
            choices.add("the end");
        }
        return List.copyOf(choices);
    }

    private boolean continuesValue(int type) {
        return switch (type) {
            case DIV,
                    TILDE,
                    MOD,
                    OPEN_SQUARE,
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
                    NAME,
                    QUOTED_NAME,
                    STRING,
                    OPEN -> true;
            // Without OR, it is the AND of BETWEEN.
            case AND -> includes(OR);
            default -> type >= EQUAL;
        };
    }

    private boolean isUncommon(int type) {
        boolean inArguments = includes(FOR);
        return UNCOMMON.contains(type) || (inArguments && Keywords.isKeyword(type));
    }

    private @Nullable String nameOf(int type) {
        return switch (type) {
            case EOF, SEMICOLON, Token.EPSILON, DOT, PARAMETER -> null;
            case WORD, NAME, QUOTED_NAME -> "a name";
            case STRING -> includes(QUOTED_NAME) ? null : "a string";
            case NUMBER -> includes(QUOTED_NAME) ? null : "a number";
            case OPTION -> "an option";
            case QUERY_OPEN, SUBSEARCH_OPEN ->
                switch (dialect.language()) {
                    case SQL -> type == QUERY_OPEN ? "'('" : null;
                    case PPL -> type == SUBSEARCH_OPEN ? "a [subsearch]" : null;
                };
            default -> Keywords.isKeyword(type) ? "'" + spell(type) + "'" : VOCABULARY.getLiteralName(type);
        };
    }

    private boolean isJustAName(int type) {
        return Keywords.isAlsoName(type) && includes(QUOTED_NAME);
    }

    private String spell(int keyword) {
        String spelling = Keywords.spelling(keyword);
        return dialect.has(Dialect.Trait.UPPER_CASE_KEYWORDS) ? spelling.toUpperCase(Locale.ROOT) : spelling;
    }
}
