package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Over;
import dev.crossq.grammar.generated.QueryParser.CallContext;
import dev.crossq.grammar.generated.QueryParser.DurationContext;
import dev.crossq.grammar.generated.QueryParser.FrameBoundContext;
import dev.crossq.grammar.generated.QueryParser.FrameContext;
import dev.crossq.grammar.generated.QueryParser.NamedWindowContext;
import dev.crossq.grammar.generated.QueryParser.WindowContext;
import dev.crossq.grammar.token.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds OVER clauses, filling in the windows that the enclosing SELECT names. */
final class WindowBuilder {
    private final ExpressionBuilder expressions;
    private Map<String, Over> named = Map.of();

    WindowBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    /** Builds something that sees these named windows and no others. */
    <T> T within(List<NamedWindowContext> definitions, Supplier<T> builder) {
        Map<String, Over> outer = named;
        named = new HashMap<>();
        for (NamedWindowContext definition : definitions) {
            if (named.put(key(definition.start), window(definition.window())) != null) {
                throw new SyntaxException(span(definition.identifier()), "this window is defined twice", null);
            }
        }
        T built = builder.get();
        named = outer;
        return built;
    }

    @Nullable
    Over over(CallContext call) {
        if (call.windowName != null) {
            return find(call.windowName.start);
        }
        return call.window() == null ? null : window(call.window());
    }

    private Over window(WindowContext rule) {
        Over base = rule.base == null ? new Over(List.of(), List.of(), null) : find(rule.base);
        if ((rule.PARTITION() != null && !base.partition().isEmpty())
                || (rule.orderBy() != null && !base.order().isEmpty())) {
            throw new SyntaxException(
                    span(rule), "a window cannot replace a clause of the window that it builds on", null);
        }
        return new Over(
                rule.PARTITION() == null ? base.partition() : expressions.all(rule.expression()),
                rule.orderBy() == null ? base.order() : expressions.order(rule.orderBy()),
                rule.frame() == null ? base.frame() : frame(rule.frame()));
    }

    private Over find(Token name) {
        Over over = named.get(key(name));
        if (over == null) {
            throw new SyntaxException(
                    Tokens.span(name),
                    "unknown window '" + text(name) + "'",
                    Suggestions.didYouMean(text(name), named.keySet()));
        }
        return over;
    }

    private static String key(Token name) {
        return text(name).toLowerCase(Locale.ROOT);
    }

    private static Over.Frame frame(FrameContext rule) {
        FrameBoundContext first = rule.frameBound(0);
        FrameBoundContext last = rule.frameBound(1);
        Long start = offset(first);
        Long end = last == null ? Long.valueOf(0) : offset(last);
        boolean backwards = (start == null && first.FOLLOWING() != null)
                || (last != null && end == null && last.PRECEDING() != null)
                || (start != null && end != null && start > end);
        if (backwards) {
            throw new SyntaxException(span(rule), "this frame ends before it starts", null);
        }
        Over.Unit unit = Over.Unit.valueOf(rule.unit.getText().toUpperCase(Locale.ROOT));
        if (rule.frameBound().stream().allMatch(bound -> bound.duration() == null)) {
            return new Over.Frame(unit, start, end);
        } else if (unit != Over.Unit.RANGE || rule.frameBound().stream().anyMatch(bound -> bound.NUMBER() != null)) {
            throw new SyntaxException(
                    span(rule), "an interval belongs in a RANGE frame, and not beside a plain number", null);
        }
        return new Over.Frame(Over.Unit.MICROSECONDS, start, end);
    }

    private static long microseconds(DurationContext rule) {
        String length =
                rule.NAME() == null ? text(rule.stop) : text(rule.amount).strip() + " " + text(rule.stop);
        Matcher parts = Pattern.compile("(\\d{1,9})\\s+(MICROSECOND|MILLISECOND|SECOND|MINUTE|HOUR|DAY|WEEK)S?")
                .matcher(length.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new SyntaxException(
                    span(rule),
                    "a frame's interval must have a fixed length",
                    "write a whole number of weeks, days or a shorter unit");
        }
        long amount = Long.parseLong(parts.group(1));
        return parts.group(2).equals("WEEK")
                ? TimeUnit.DAYS.toMicros(7 * amount)
                : TimeUnit.valueOf(parts.group(2) + "S").toMicros(amount);
    }

    private static @Nullable Long offset(FrameBoundContext bound) {
        if (bound.UNBOUNDED() != null) {
            return null;
        }
        long distance = bound.CURRENT() != null
                ? 0
                : bound.duration() != null
                        ? microseconds(bound.duration())
                        : word(bound.start).asInteger("a frame's bound", 0, Long.MAX_VALUE);
        return bound.PRECEDING() != null ? -distance : distance;
    }
}
