package dev.crossq.engine.function;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ast.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Picks the signature that a call's arguments fit most closely, and converts them to it. */
final class Overloads {
    private static final int NO_FIT = Typing.NO_FIT;

    private Overloads() {}

    static Expr resolve(FunctionEntry function, CallSite call) {
        FunctionEntry.Overload best = null;
        long least = NO_FIT;
        for (FunctionEntry.Overload overload : function.overloads()) {
            if (overload.signature().takes(call.size())) {
                List<Signature.Parameter> parameters = overload.signature().parameters();
                long cost = 0;
                for (int i = 0; i < call.size() && cost < least; i++) {
                    cost += cost(call, i, at(parameters, i).type());
                }
                if (cost < least) {
                    least = cost;
                    best = overload;
                }
            }
        }
        if (best == null) {
            throw call.error(mismatch(function, call), "use " + String.join(" or ", function.usages()));
        }
        List<Expr> arguments = convert(call, best.signature().parameters());
        return Subject.computedOnce(best.builder().build(call, arguments), arguments);
    }

    private static String mismatch(FunctionEntry function, CallSite call) {
        if (!function.takes(call.size())) {
            return call.name() + " does not take " + call.size() + (call.size() == 1 ? " argument" : " arguments");
        }
        return IntStream.range(0, call.size())
                .mapToObj(i -> call.syntax(i) instanceof Expression.Interval
                        ? "interval"
                        : call.argument(i).type().typeName())
                .collect(Collectors.joining(", ", call.name() + " cannot be applied to (", ")"));
    }

    private static Signature.Parameter at(List<Signature.Parameter> parameters, int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }

    private static int cost(CallSite call, int index, String wanted) {
        if (wanted.equals("word")) {
            return call.word(index) == null ? NO_FIT : 0;
        } else if (wanted.equals("interval") || call.syntax(index) instanceof Expression.Interval) {
            return wanted.equals("interval") && call.interval(index) != null ? 0 : NO_FIT;
        }
        Expr argument = call.argument(index);
        boolean isArray = argument.type() instanceof Type.Array;
        if (wanted.startsWith("array")) {
            Expr element = Column.of("", ((Type.Array) Typing.elements(argument).type()).element())
                    .ref();
            return (isArray ? 0 : 8)
                    + (wanted.equals("array") ? 0 : scalarCost(call, element, Signature.elementOf(wanted)));
        }
        return scalarCost(call, argument, wanted);
    }

    private static int scalarCost(CallSite call, Expr argument, String wanted) {
        if (wanted.equals("any") || wanted.equals("T")) {
            return 1;
        }
        Expr value = Typing.spread(argument);
        return (argument.type() instanceof Type.Array ? 8 : 0)
                + (wanted.equals("number") && value.type().isNumeric()
                        ? 1
                        : call.typing().cost(value, target(call.typing(), value, wanted)));
    }

    private static Type target(Typing typing, Expr value, String wanted) {
        return switch (wanted) {
            case "number" -> Typing.numberType(value);
            case "instant" -> typing.instantType(value);
            case "string" -> value.type().isString() ? value.type() : Scalar.KEYWORD;
            default -> Objects.requireNonNull(Types.named(wanted), wanted);
        };
    }

    private static List<Expr> convert(CallSite call, List<Signature.Parameter> parameters) {
        Type variable = variable(call, parameters);
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            Signature.Parameter parameter = at(parameters, i);
            if (parameter.type().equals("word")) {
                arguments.add(Exprs.literal(Objects.requireNonNull(call.word(i))));
            } else if (parameter.type().equals("interval")) {
                Expression.Interval interval = Objects.requireNonNull(call.interval(i));
                Expr amount = call.analyze(interval.amount());
                if (isFraction(amount)) {
                    throw call.error("an interval must be a whole number of its unit", "use a smaller unit");
                }
                arguments.add(call.typing().coerce(amount, Scalar.LONG));
                arguments.add(Exprs.literal(interval.unit()));
            } else if (parameter.type().equals("long") && isFraction(call.argument(i))) {
                throw call.error("the " + parameter.name() + " of " + call.name() + " must be a whole number", null);
            } else {
                Expr argument = convert(call.typing(), call.argument(i), parameter.type(), variable);
                arguments.add(
                        parameter.constant()
                                ? call.constant(argument, "the " + parameter.name() + " of " + call.name())
                                : argument);
            }
        }
        return arguments;
    }

    private static boolean isFraction(Expr argument) {
        return Exprs.valueOf(argument) instanceof Double number && number % 1 != 0;
    }

    private static Expr convert(Typing typing, Expr argument, String wanted, Type variable) {
        if (wanted.equals("any")) {
            return argument;
        } else if (wanted.equals("T")) {
            return typing.beside(argument, variable);
        } else if (!wanted.startsWith("array")) {
            Expr value = Typing.spread(argument);
            return typing.coerce(value, target(typing, value, wanted));
        }
        Expr array = Typing.elements(argument);
        if (wanted.equals("array")) {
            return array;
        }
        String element = Signature.elementOf(wanted);
        return typing.coerce(
                array,
                new Type.Array(element.equals("T") ? variable : target(typing, new Expr.Spread(array), element)));
    }

    private static Type variable(CallSite call, List<Signature.Parameter> parameters) {
        List<Expr> bound = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            if (at(parameters, i).type().equals("T")) {
                bound.add(call.argument(i));
            } else if (at(parameters, i).type().equals("array<T>")) {
                bound.add(new Expr.Spread(Typing.elements(call.argument(i))));
            }
        }
        return call.typing().commonType(bound);
    }
}
