package dev.crossq.engine.sql;

import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;

/** Looks into expressions before they are analyzed. */
final class Expressions {
    private Expressions() {}

    /** Whether it is a call of an aggregate or window function. */
    static boolean aggregates(Expression expression) {
        return expression instanceof Expression.Call call
                && (call.over() != null || Spellings.aggregates(call, Dialect.SQL));
    }
}
