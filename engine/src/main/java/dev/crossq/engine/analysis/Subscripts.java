package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import java.util.Locale;
import java.util.regex.Pattern;

/** {@code tags[0]} counts from 0 here, and from 1 in Postgres, Trino and DuckDB. */
final class Subscripts {
    /** The functions that give an array and come from those dialects. */
    private static final Pattern COUNTING_FROM_ONE = Pattern.compile("(?i)(string|str|list|regexp)_.*");

    private Subscripts() {}

    /** The call as its writer meant it. Any call but a subscript stays as it is. */
    static Expression.Call asMeant(Expression.Call call, ExpressionAnalyzer analyzer) {
        Analysis analysis = analyzer.analysis();
        if (!call.name().equals("mvindex") || !analysis.textOf(call.span()).endsWith("]")) {
            return call;
        }
        String function = call.arguments().get(0) instanceof Expression.Call inner ? inner.name() : "";
        if (function.toLowerCase(Locale.ROOT).startsWith("regexp_match")) {
            throw QueryException.invalid(
                    null, function + " gives true or false", "for a group, write regexp_extract(text, pattern, 1)");
        } else if (COUNTING_FROM_ONE.matcher(function).matches()) {
            return new Expression.Call(call.span(), "element_at", call.arguments());
        } else if (analysis.dialect().has(Dialect.Trait.NEIGHBOURS_COUNT_FROM_ONE)
                && call.arguments().get(1) instanceof Expression.Literal index
                && index.value() instanceof Long position
                && position > 0) {
            analysis.activity().warn("an array's first element is [0]; element_at(array, 1) counts from 1");
        }
        return call;
    }
}
