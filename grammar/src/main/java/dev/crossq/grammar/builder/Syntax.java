package dev.crossq.grammar.builder;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.AliasContext;
import dev.crossq.grammar.generated.QueryParser.ComparatorContext;
import dev.crossq.grammar.generated.QueryParser.CountContext;
import dev.crossq.grammar.generated.QueryParser.FieldListContext;
import dev.crossq.grammar.generated.QueryParser.IdentifierContext;
import dev.crossq.grammar.generated.QueryParser.JoinKindContext;
import dev.crossq.grammar.generated.QueryParser.NameContext;
import dev.crossq.grammar.generated.QueryParser.SourceNamesContext;
import dev.crossq.grammar.generated.QueryParser.WordContext;
import dev.crossq.grammar.ppl.Word;
import dev.crossq.grammar.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the smallest parts of a parse tree: spans, quoted text, names and words. */
final class Syntax {
    private Syntax() {}

    static Span span(ParserRuleContext rule) {
        return span(rule.start, rule.stop);
    }

    static Span span(Token first, Token last) {
        return new Span(first.getStartIndex(), Math.max(first.getStartIndex(), last.getStopIndex() + 1));
    }

    static <T, R> List<R> map(List<T> items, Function<T, R> function) {
        List<R> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(function.apply(item));
        }
        return List.copyOf(mapped);
    }

    static String lowerCase(Token token) {
        return token.getText().toLowerCase(Locale.ROOT);
    }

    /** A backslash escapes only a quote or another backslash, so that a pattern such as {@code '\d+'} stays whole. */
    static String string(Token token) {
        String text = token.getText();
        char quote = text.charAt(0);
        StringBuilder value = new StringBuilder(text.length());
        int i = 1;
        while (i < text.length() - 1) {
            char c = text.charAt(i);
            if (c == quote || (c == '\\' && "\\'\"".indexOf(text.charAt(i + 1)) >= 0)) {
                i++;
            }
            value.append(text.charAt(i++));
        }
        return value.toString();
    }

    /** The text of a name, string or word, without its quotes. */
    static String text(Token token) {
        String text = token.getText();
        if (token.getType() == QueryParser.STRING) {
            return string(token);
        }
        if (token.getType() == QueryParser.WORD) {
            return text.replace("`", "");
        }
        return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
    }

    static Expression.Name name(NameContext rule) {
        List<String> parts = new ArrayList<>();
        for (IdentifierContext identifier : rule.identifier()) {
            String text = text(identifier.start);
            parts.addAll(identifier.QUOTED_NAME() != null ? List.of(text) : List.of(text.split("\\.", -1)));
        }
        if (!rule.STAR().isEmpty()) {
            if (rule.STAR().size() > 1 || rule.stop.getType() != QueryParser.STAR) {
                throw new SyntaxException(span(rule), "only the last part of a name can be *", null);
            }
            parts.add("*");
        }
        return new Expression.Name(span(rule), List.copyOf(parts));
    }

    static Word word(WordContext rule) {
        return word(rule.start);
    }

    static Word word(Token token) {
        Span span = Tokens.span(token);
        return switch (token.getType()) {
            case QueryParser.PARAMETER -> new Word(span, token.getText().substring(1), Word.Kind.PARAMETER);
            case QueryParser.STRING -> new Word(span, text(token), Word.Kind.STRING);
            case QueryParser.QUOTED_NAME -> new Word(span, text(token), Word.Kind.BACKTICKS);
            default -> new Word(span, text(token), Word.Kind.BARE);
        };
    }

    static Expression.Name field(WordContext rule) {
        if (rule.PARAMETER() != null) {
            throw new SyntaxException(span(rule), "a parameter is a value, and cannot name a field", null);
        }
        return word(rule).asField();
    }

    static List<Expression.Name> fields(@Nullable FieldListContext rule) {
        return rule == null ? List.of() : map(rule.word(), Syntax::field);
    }

    static @Nullable String alias(@Nullable AliasContext rule) {
        return rule == null ? null : field(rule.word()).path();
    }

    static SourceName sourceName(Token token) {
        return new SourceName(
                Tokens.span(token),
                text(token),
                token.getType() == QueryParser.STRING || token.getType() == QueryParser.QUOTED_NAME);
    }

    static List<SourceName> sourceNames(SourceNamesContext rule) {
        return map(rule.word(), word -> sourceName(word.start));
    }

    /** A number of rows, or the parameter that stands for it. */
    static Expression count(CountContext rule) {
        Word word = word(rule.start);
        return rule.PARAMETER() != null
                ? word.asValue()
                : new Expression.Literal(word.span(), word.asInteger("a number of rows", 0, Long.MAX_VALUE));
    }

    static JoinKind joinKind(JoinKindContext rule) {
        Token decisive = rule.stop.getType() == QueryParser.OUTER ? rule.start : rule.stop;
        return decisive.getType() == QueryParser.OUTER
                ? JoinKind.LEFT
                : JoinKind.valueOf(decisive.getText().toUpperCase(Locale.ROOT));
    }

    static Operator comparator(ComparatorContext rule) {
        return switch (rule.start.getType()) {
            case QueryParser.NOT_EQUAL -> Operator.NOT_EQUAL;
            case QueryParser.LESS -> Operator.LESS;
            case QueryParser.LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case QueryParser.GREATER -> Operator.GREATER;
            case QueryParser.GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case QueryParser.SAME -> Operator.SAME;
            default -> Operator.EQUAL;
        };
    }

    static SyntaxException unexpected(Token token, @Nullable String hint) {
        return new SyntaxException(Tokens.span(token), "unexpected " + quote(token.getText()), hint);
    }

    /** A token's text, as a message shows it. */
    static String quote(String text) {
        String shown = text.length() > 40 ? text.substring(0, 40) + "…" : text;
        return shown.startsWith("'") ? shown : "'" + shown + "'";
    }

    static SyntaxException needsPlugin(Span span, String name, String plugin) {
        return new SyntaxException(
                span, name + " needs the " + plugin + " plugin on the server, and crossq uses no server plugins", null);
    }
}
