package dev.crossq.engine.sql;

import dev.crossq.engine.function.Catalogue;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.ast.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks into expressions before they are analyzed. */
final class Expressions {
    private Expressions() {}

    /** The expression and everything in it, the insides of subqueries aside. */
    static Stream<Expression> parts(Expression expression) {
        List<Expression> parts = new ArrayList<>(List.of(expression));
        for (int i = 0; i < parts.size(); i++) {
            addOperands(parts.get(i), parts);
        }
        return parts.stream();
    }

    /** Whether it is a call of an aggregate or window function. */
    static boolean aggregates(Expression expression) {
        return expression instanceof Expression.Call call
                && (call.over() != null || Catalogue.aggregate(call.name(), Language.SQL) != null);
    }

    private static void addOperands(Expression expression, List<Expression> parts) {
        if (expression instanceof Expression.Operation operation) {
            parts.addAll(operation.operands());
        } else if (expression instanceof Expression.Call call) {
            parts.addAll(call.arguments());
            call.order().forEach(item -> parts.add(item.expression()));
            Optional.ofNullable(call.filter()).ifPresent(parts::add);
            if (call.over() != null) {
                parts.addAll(call.over().partition());
                call.over().order().forEach(item -> parts.add(item.expression()));
            }
        } else if (expression instanceof Expression.Case choice) {
            Optional.ofNullable(choice.subject()).ifPresent(parts::add);
            choice.branches().forEach(when -> parts.addAll(List.of(when.condition(), when.result())));
            Optional.ofNullable(choice.otherwise()).ifPresent(parts::add);
        } else if (expression instanceof Expression.Cast cast) {
            parts.add(cast.operand());
        } else if (expression instanceof Expression.Interval interval) {
            parts.add(interval.amount());
        } else if (expression instanceof Expression.Lambda lambda) {
            parts.add(lambda.body());
        } else if (expression instanceof Expression.InQuery in) {
            parts.addAll(in.values());
        } else if (expression instanceof Expression.AnyQuery any) {
            parts.add(any.value());
        }
    }
}
