package dev.crossq.engine.sql;

import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Looks into expressions before they are analyzed. */
final class Expressions {
    private Expressions() {}

    /** The expression and everything in it, the insides of subqueries aside. */
    static Stream<Expression> parts(Expression expression) {
        List<Expression> parts = new ArrayList<>(List.of(expression));
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).copy(expression.span(), operand -> {
                parts.add(operand);
                return operand;
            });
        }
        return parts.stream();
    }

    /** Whether it is a call of an aggregate or window function. */
    static boolean aggregates(Expression expression) {
        return expression instanceof Expression.Call call
                && (call.over() != null || Spellings.aggregates(call, Dialect.SQL));
    }
}
