package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Family;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ast.Over;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.sql.Select;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Catches {@code "status"} written for a field, as other dialects have it. Here it is a string, so the query would run
 * and give an answer that nobody asked for.
 */
final class QuotedNames {
    private final Analysis analysis;
    private final ExpressionAnalyzer fields;
    private final SelectList list;

    QuotedNames(Analysis analysis, Scope scope, SelectList list) {
        this.analysis = analysis;
        this.fields = analysis.expressions(scope);
        this.list = list;
    }

    /** Refuses such a string where a constant is of no use. In the select list it may be a label, so there it warns. */
    void check(Select select, List<SortItem> order, List<Expression> clauses) {
        select.groups().forEach(this::refuse);
        order.forEach(key -> refuse(key.expression()));
        clauses.stream()
                .flatMap(Expression::walk)
                .flatMap(QuotedNames::variableOperands)
                .forEach(this::refuse);
        for (Expression item : select.computed()) {
            String name = doubleQuoted(item);
            if (name != null && fields.find(name) != null) {
                analysis.activity().warn(problem(name) + "; " + remedy(name));
            }
        }
    }

    /** The operands that make the expression pointless if they are constants. */
    private static Stream<Expression> variableOperands(Expression expression) {
        if (expression instanceof Expression.Operation operation
                && operation.operator() != Operator.CONCAT
                && restAreLiterals(operation.operands())) {
            return Stream.of(operation.operands().get(0));
        } else if (expression instanceof Expression.Call call && Expressions.aggregates(call)) {
            Over over = call.over() != null ? call.over() : new Over(List.of(), List.of(), null);
            Stream<Expression> sortKeys =
                    Stream.concat(call.order().stream(), over.order().stream()).map(SortItem::expression);
            return Stream.concat(
                    call.arguments().stream().limit(1), Stream.concat(over.partition().stream(), sortKeys));
        }
        return Stream.empty();
    }

    private void refuse(Expression expression) {
        String name = doubleQuoted(expression);
        if (name != null
                && (list.items().stream().anyMatch(item -> item.name().equals(name)) || fields.find(name) != null)) {
            throw QueryException.invalid(expression.span(), problem(name), remedy(name));
        }
    }

    private static boolean restAreLiterals(List<Expression> operands) {
        return operands.stream()
                .skip(1)
                .allMatch(operand -> operand instanceof Expression.Literal || operand instanceof Expression.Parameter);
    }

    /** Some functions take a field's name as a string. */
    private static boolean takesName(Expression.Call call) {
        String name = call.name().toLowerCase(Locale.ROOT);
        return Family.RELEVANCE.has(name) || Family.UNMAPPED.has(name) || name.equals("nested");
    }

    /** The text of {@code "text"}, also under a cast or in a call such as {@code lower("text")}; else null. */
    private @Nullable String doubleQuoted(Expression expression) {
        if (expression instanceof Expression.Cast cast) {
            return doubleQuoted(cast.operand());
        } else if (expression instanceof Expression.Call call
                && !call.arguments().isEmpty()
                && restAreLiterals(call.arguments())
                && !takesName(call)) {
            return doubleQuoted(call.arguments().get(0));
        }
        return expression instanceof Expression.Literal literal
                        && literal.value() instanceof String text
                        && analysis.textOf(literal.span()).startsWith("\"")
                ? text
                : null;
    }

    private static String problem(String name) {
        return "double quotes make \"" + name + "\" a string, not a name";
    }

    private static String remedy(String name) {
        return "write `" + name + "` for the column, or '" + name + "' for the text";
    }
}
