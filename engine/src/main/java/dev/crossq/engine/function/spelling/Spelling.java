package dev.crossq.engine.function.spelling;

import dev.crossq.engine.function.Catalogue;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.ast.Expression;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Another language's function, as an expression over the catalogue's.
 *
 * @param usage its names and parameters, as in {@code std_dev|stdevp(value)}; a last one that ends in dots takes the rest
 * @param meaning the expression, in which each parameter stands for its argument
 * @param example the arguments of an example, or all of it; it is run on the reference's novels
 */
public record Spelling(boolean aggregates, String usage, String meaning, String example, String result) {
    static Spelling scalar(String usage, String meaning, String example, String result) {
        return new Spelling(false, usage, meaning, example, result);
    }

    static Spelling aggregate(String usage, String meaning, String example, String result) {
        return new Spelling(true, usage, meaning, example, result);
    }

    public List<String> names() {
        return List.of(usage.substring(0, usage.indexOf('(')).split("\\|", -1));
    }

    /** How it is called by one of its names. */
    public String usageAs(String name) {
        return name + usage.substring(usage.indexOf('('));
    }

    /** The example as an expression. */
    public String exampleCall() {
        String call = names().get(0) + "(";
        return example.startsWith(call) ? example : call + example + ")";
    }

    private List<String> parameters() {
        String list =
                usage.substring(usage.indexOf('(') + 1, usage.length() - 1).replace("...", "");
        return list.isEmpty() ? List.of() : List.of(list.split(", ", -1));
    }

    private boolean takesRest() {
        return usage.endsWith("...)");
    }

    boolean takes(int arguments) {
        return takesRest()
                ? arguments >= parameters().size()
                : arguments == parameters().size();
    }

    /** The most times that the meaning repeats one of the arguments that hold a call. */
    public long mostCopies(Expression.Call call, Dialect dialect) {
        List<String> used = Parser.expression(meaning, dialect)
                .names()
                .map(Expression.Name::path)
                .toList();
        List<String> parameters = parameters();
        return IntStream.range(0, call.arguments().size())
                .filter(i -> call.arguments().get(i).walk().anyMatch(Expression.Call.class::isInstance))
                .map(i -> Collections.frequency(used, parameters.get(Math.min(i, parameters.size() - 1))))
                .reduce(1, Math::max);
    }

    /** What a call means. Its own parts all have the span of the call, and its aggregates the call's clauses. */
    public Expression expand(Expression.Call call, Dialect dialect) {
        return filled(Parser.expression(meaning, dialect), call, dialect);
    }

    private Expression filled(Expression part, Expression.Call call, Dialect dialect) {
        int parameter = part instanceof Expression.Name name ? parameters().indexOf(name.path()) : -1;
        if (parameter >= 0) {
            return call.arguments().get(parameter);
        }
        Expression copy = part.copy(call.span(), operand -> filled(operand, call, dialect));
        if (copy instanceof Expression.Operation operation) {
            return new Expression.Operation(call.span(), operation.operator(), withRest(operation.operands(), call));
        } else if (copy instanceof Expression.Call inner) {
            Expression.Call clauses =
                    aggregates && Catalogue.aggregate(inner.name(), dialect.language()) != null ? call : inner;
            return new Expression.Call(
                    call.span(),
                    inner.name(),
                    withRest(inner.arguments(), call),
                    clauses.distinct() || inner.distinct(),
                    clauses.order(),
                    clauses.ignoresNulls(),
                    clauses.filter(),
                    clauses.over());
        }
        return copy;
    }

    /** A list that ends in the last parameter goes on with the rest of the arguments. */
    private List<Expression> withRest(List<Expression> operands, Expression.Call call) {
        int last = parameters().size() - 1;
        boolean goesOn = takesRest()
                && !operands.isEmpty()
                && operands.get(operands.size() - 1)
                        .span()
                        .equals(call.arguments().get(last).span());
        return goesOn
                ? Stream.concat(operands.stream(), call.arguments().stream().skip(last + 1L))
                        .toList()
                : operands;
    }
}
