package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.needsPlugin;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.ArgumentContext;
import dev.crossq.grammar.generated.QueryParser.CallContext;
import dev.crossq.grammar.generated.QueryParser.SettingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** Builds one call, and the few forms that only look like one. */
final class CallBuilder {
    private final ExpressionBuilder expressions;
    private final Span span;
    private final String name;
    private final CallContext rule;

    CallBuilder(ExpressionBuilder expressions, Span span, String name, CallContext rule) {
        this.expressions = expressions;
        this.span = span;
        this.name = name;
        this.rule = rule;
    }

    Expression build() {
        String function = name.toLowerCase(Locale.ROOT);
        if (function.equals("geoip")) {
            throw needsPlugin(span, name, "Geospatial");
        }
        checkSeparators(function);
        Expression.Call call = asWritten();
        if (rule.WITHIN() != null && (function.startsWith("percentile") || function.equals("mode"))) {
            return percentile(call);
        }
        return call.isPlain() ? specialForm(function, call) : call;
    }

    private Expression.Call asWritten() {
        List<Expression> arguments = new ArrayList<>();
        for (ArgumentContext argument : rule.argument()) {
            arguments.addAll(
                    argument.setting().isEmpty() ? List.of(argument(argument)) : map(argument.setting(), this::option));
        }
        if (rule.SEPARATOR() != null) {
            arguments.add(Syntax.word(rule.STRING().getSymbol()).asValue());
        }
        if (rule.orderBy().size() > 1) {
            throw new SyntaxException(span(rule.orderBy(1)), "this call has an order already", null);
        }
        return new Expression.Call(
                span,
                name,
                List.copyOf(arguments),
                rule.DISTINCT() != null,
                expressions.order(rule.orderBy(0)),
                !rule.ignoreNulls().isEmpty(),
                expressions.optional(rule.filter),
                expressions.windows().over(rule));
    }

    /** What a percentile sorts by WITHIN GROUP is its first argument. */
    private Expression percentile(Expression.Call call) {
        if (call.order().size() > 1 || call.order().get(0).descending()) {
            throw new SyntaxException(
                    span(rule.orderBy(0)),
                    "a percentile takes one key, in ascending order",
                    "in place of DESC, subtract the fraction from 1");
        }
        List<Expression> arguments = Stream.concat(
                        Stream.of(call.order().get(0).expression()), call.arguments().stream())
                .toList();
        return new Expression.Call(
                span, name, arguments, call.distinct(), List.of(), false, call.filter(), call.over());
    }

    /** What the call stands for, if it only looks like one; else the call. */
    private Expression specialForm(String function, Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (function.equals("case")) {
            return caseOf(arguments);
        } else if (function.equals("convert")
                && arguments.size() == 2
                && arguments.get(1) instanceof Expression.Name type) {
            // ODBC spells its types SQL_BIGINT and so on.
            return new Expression.Cast(
                    span, arguments.get(0), type.path().replaceFirst("(?i)^sql_(type_|w)?", ""), false);
        } else if ((function.equals("to_timeduration") || function.equals("to_dateperiod")) && arguments.size() == 1) {
            return ExpressionBuilder.interval(span, arguments.get(0));
        } else if (function.equals("exists")
                && arguments.size() == 1
                && arguments.get(0) instanceof Expression.ScalarQuery query) {
            return new Expression.Exists(span, query.query());
        } else if (function.equals("substring")
                && rule.FROM().size() == 1
                && arguments.size() == 2
                && arguments.get(1) instanceof Expression.Literal literal
                && literal.value() instanceof String pattern
                && !pattern.matches("-?\\d+")) {
            // Postgres gives the pattern's first group, if it has one.
            long group = pattern.matches("(?s)(.*[^\\\\])?\\((?!\\?).*") ? 1 : 0;
            return new Expression.Call(
                    span, "regexp_extract", List.of(arguments.get(0), literal, new Expression.Literal(span, group)));
        } else if (function.equals("trim") && rule.FROM().size() == 1) {
            return new Expression.Call(span, name, List.of(arguments.get(1), arguments.get(0)));
        } else if (function.equals("extract")
                && rule.FROM().size() == 1
                && arguments.get(0) instanceof Expression.Name unit) {
            if (unit.path().equalsIgnoreCase("epoch")
                    && arguments.get(1) instanceof Expression.Operation difference
                    && difference.operator() == Operator.SUBTRACT
                    && !(difference.operands().get(1) instanceof Expression.Interval)) {
                // The difference of two times has no type here, but that of their epochs is the same.
                return difference.copy(
                        span,
                        time -> new Expression.Call(
                                span, name, List.of(new Expression.Literal(unit.span(), "EPOCH"), time)));
            }
            Expression word = new Expression.Literal(unit.span(), unit.path().toUpperCase(Locale.ROOT));
            return new Expression.Call(span, name, List.of(word, arguments.get(1)));
        }
        return call;
    }

    private void checkSeparators(String function) {
        boolean trim = function.equals("trim");
        boolean substring = function.equals("substring") || function.equals("substr");
        int last = rule.separators.size() - 1;
        for (int i = 0; i <= last; i++) {
            Token separator = rule.separators.get(i);
            boolean fits = switch (separator.getType()) {
                case QueryParser.FROM -> i == 0 && (substring || ((trim || function.equals("extract")) && last == 0));
                case QueryParser.FOR -> i == 1 && substring;
                case QueryParser.ELSE -> i == last && i % 2 == 1 && function.equals("case");
                default -> true;
            };
            if (!fits) {
                throw unexpected(separator, "expected ',' or ')'");
            }
        }
    }

    private Expression argument(ArgumentContext argument) {
        if (argument.STAR() != null) {
            return new Expression.Star(span(argument));
        }
        if (argument.body != null) {
            return new Expression.Lambda(
                    span(argument),
                    map(expressions.items(argument.expression(0)), CallBuilder::parameter),
                    expressions.build(argument.body));
        }
        Expression value = expressions.build(argument.expression(0));
        if (argument.unit == null) {
            return value;
        }
        if (!name.equalsIgnoreCase("span")) {
            throw unexpected(argument.unit, "expected an operator, ',' or ')'");
        }
        return new Expression.Interval(span(argument), value, argument.unit.getText());
    }

    /** An entry of ES|QL's {@code {"fuzziness": 2}}, as {@code fuzziness=2}. */
    private Expression option(SettingContext setting) {
        return new Expression.Operation(
                span(setting),
                Operator.EQUAL,
                List.of(word(setting.start).asField(), expressions.build(setting.value())));
    }

    private static String parameter(Expression parameter) {
        if (parameter instanceof Expression.Name name && name.parts().size() == 1) {
            return name.path();
        }
        throw new SyntaxException(parameter.span(), "a lambda's parameter must be a plain name", "write x -> x + 1");
    }

    private Expression caseOf(List<Expression> arguments) {
        if (arguments.size() < 2) {
            throw new SyntaxException(
                    span, "case needs a condition and a result", "write case(a > 1, 'many' else 'few')");
        }
        List<Expression.When> branches = new ArrayList<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            branches.add(new Expression.When(arguments.get(i), arguments.get(i + 1)));
        }
        return new Expression.Case(
                span, List.copyOf(branches), arguments.size() % 2 == 1 ? arguments.get(arguments.size() - 1) : null);
    }
}
