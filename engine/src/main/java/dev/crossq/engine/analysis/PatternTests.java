package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.regex.LuceneRegex;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lowers LIKE and RLIKE where they take Lucene's patterns. */
final class PatternTests {
    private static final Pattern PART = Pattern.compile("(?s)\\\\(.)|.");

    private PatternTests() {}

    /** {@code *} is any text and {@code ?} any character, and case counts. */
    static Expr like(Expr value, Expr given, Analysis analysis) {
        String pattern = text(given, analysis);
        List<String> parts =
                PART.matcher(pattern).results().map(MatchResult::group).toList();
        if (parts.contains("%") && !parts.contains("*")) {
            throw QueryException.invalid(
                    null,
                    "after FROM, LIKE is ES|QL's: its wildcards are * and ?, and case counts",
                    "write LIKE \"" + pattern.replace('%', '*').replace('_', '?')
                            + "\", or ILIKE for SQL's wildcards; a plain % is \\%");
        }
        String plainPercents =
                parts.stream().map(part -> part.equals("\\%") ? "%" : part).collect(Collectors.joining());
        return analysis.comparisons()
                .like(value, Exprs.literal(SearchValue.of(plainPercents).likePattern()), '\\', false);
    }

    static Expr rlike(Expr value, Expr given, Analysis analysis) {
        String pattern = text(given, analysis);
        if (pattern.matches("(?s)[^^].*[^\\\\]\\$")) {
            analysis.activity()
                    .warn("RLIKE matches the whole value, and its $ is a plain character; leave it out, or write \\$");
        }
        return LuceneRegex.matches(analysis.typing().coerce(Typing.spread(value), Scalar.KEYWORD), pattern);
    }

    private static String text(Expr pattern, Analysis analysis) {
        if (analysis.constant(analysis.typing().coerce(pattern, Scalar.KEYWORD), "the pattern")
                        .value()
                instanceof String text) {
            return text;
        }
        throw QueryException.invalid("the pattern must not be null");
    }
}
