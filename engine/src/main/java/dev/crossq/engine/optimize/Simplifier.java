package dev.crossq.engine.optimize;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Comparisons;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Folds the constants that Java can, and puts conditions in the forms that pushdown knows. */
final class Simplifier {

    private final Conversions conversions;

    Simplifier(Conversions conversions) {
        this.conversions = conversions;
    }

    Expr simplify(Expr original) {
        Expr expr = original.mapOperands(this::simplify);
        if (expr instanceof Expr.And and) {
            return connect(Exprs.conjuncts(Exprs.and(and.terms())), Exprs.FALSE, Exprs.TRUE, Exprs::and);
        } else if (expr instanceof Expr.Or or) {
            Expr flat = Exprs.or(or.terms());
            return connect(
                    flat instanceof Expr.Or all ? mergeEqualities(all.terms()) : List.of(flat),
                    Exprs.TRUE,
                    Exprs.FALSE,
                    Exprs::or);
        } else if (expr instanceof Expr.Not not) {
            return not.operand() instanceof Expr.Literal literal && !(literal.value() instanceof List<?>)
                    ? new Expr.Literal(
                            literal.value() == null ? null : (Object) !(Boolean) literal.value(), Scalar.BOOLEAN)
                    : not.operand() instanceof Expr.Not inner && inner.operand() instanceof Expr.Condition
                            ? inner.operand()
                            : not;
        } else if (expr instanceof Expr.IsNull isNull) {
            return isNull.operand() instanceof Expr.Literal literal ? Exprs.literal(literal.value() == null) : isNull;
        } else if (expr instanceof Expr.Compare compare) {
            return compare(compare);
        } else if (expr instanceof Expr.In in) {
            return in(in);
        } else if (expr instanceof Expr.Case choice) {
            return choose(choice);
        } else if (expr instanceof Expr.Cast cast) {
            return cast(cast);
        } else if (expr instanceof Expr.Spread spread) {
            return spread.array() instanceof Expr.Elements elements ? elements.operand() : spread;
        }
        return expr instanceof Expr.Call call ? call(call) : expr;
    }

    private static Expr connect(List<Expr> terms, Expr decides, Expr neutral, Function<List<Expr>, Expr> connective) {
        return terms.contains(decides)
                ? decides
                : connective.apply(
                        terms.stream().filter(term -> !term.equals(neutral)).toList());
    }

    /** Each list stands where its first test did, since an earlier term may guard it. */
    private static List<Expr> mergeEqualities(List<Expr> terms) {
        Map<Expr, Set<Object>> lists = new LinkedHashMap<>();
        List<Supplier<Expr>> merged = new ArrayList<>();
        for (Expr term : terms) {
            Expr.In in = Exprs.isRandom(term) ? null : asIn(term);
            if (in == null) {
                merged.add(() -> term);
                continue;
            }
            Set<Object> candidates = lists.get(in.value());
            if (candidates == null) {
                Set<Object> first = new LinkedHashSet<>(in.candidates());
                lists.put(in.value(), first);
                merged.add(() -> new Expr.In(in.value(), List.copyOf(first)));
            } else {
                candidates.addAll(in.candidates());
            }
        }
        return merged.stream().map(Supplier::get).toList();
    }

    private static Expr.@Nullable In asIn(Expr term) {
        if (term instanceof Expr.Compare compare
                && compare.comparison() == Comparison.EQUAL
                && isPlainConstant(compare.right())) {
            return new Expr.In(compare.left(), List.of(Objects.requireNonNull(Exprs.valueOf(compare.right()))));
        }
        return term instanceof Expr.In in ? in : null;
    }

    private static boolean isPlainConstant(Expr expr) {
        Object value = Exprs.valueOf(expr);
        return value != null && !(value instanceof List<?>) && !(value instanceof Map<?, ?>);
    }

    /** Whether two values of the type are equal just if their Java forms are. */
    private static boolean hasJavaEquality(Type type) {
        return type.isString() || type.isIntegral() || type == Scalar.BOOLEAN;
    }

    private Expr compare(Expr.Compare compare) {
        Expr left = compare.left();
        Expr right = compare.right();
        Comparison comparison = compare.comparison();
        if (left instanceof Expr.Literal && !(right instanceof Expr.Literal)) {
            return compare(compare.mirrored());
        } else if (comparison == Comparison.SAME) {
            return compare;
        } else if (Exprs.isNullLiteral(left) || Exprs.isNullLiteral(right)) {
            return Exprs.nullOf(Scalar.BOOLEAN);
        } else if (!isPlainConstant(right)) {
            return compare;
        }
        Object constant = Objects.requireNonNull(Exprs.valueOf(right));
        if (comparison == Comparison.EQUAL && isPlainConstant(left) && hasJavaEquality(left.type())) {
            return Exprs.literal(constant.equals(Exprs.valueOf(left)));
        } else if (comparison == Comparison.EQUAL && left instanceof Expr.Condition) {
            return constant.equals(true) ? left : Exprs.not(left);
        } else if (left instanceof Expr.Cast cast
                && cast.operand().type() == Scalar.BOOLEAN
                && comparison == Comparison.EQUAL
                && constant.equals(1L)) {
            return cast.operand();
        } else if (left instanceof Expr.Cast cast
                && cast.operand().type().isIntegral()
                && constant instanceof Number number) {
            boolean lossless = cast.type().equals(Types.widen(cast.operand().type(), cast.type()))
                    && (!(number instanceof Double) || Math.abs(number.doubleValue()) < Types.LARGEST_EXACT_DOUBLE);
            BigDecimal bound = Conversions.decimal(number);
            return lossless && bound != null ? Comparisons.compareInteger(comparison, cast.operand(), bound) : compare;
        }
        Expr narrow = WidenedFields.compare(compare, conversions);
        return narrow != null ? narrow : CalendarRanges.of(compare, conversions.zone());
    }

    private Expr in(Expr.In in) {
        if (Exprs.isNullLiteral(in.value())) {
            return Exprs.nullOf(Scalar.BOOLEAN);
        }
        Expr narrow = WidenedFields.in(in, conversions);
        if (narrow != null) {
            return narrow;
        }
        return isPlainConstant(in.value()) && hasJavaEquality(in.value().type())
                ? Exprs.literal(in.candidates().contains(Exprs.valueOf(in.value())))
                : in;
    }

    private static Expr choose(Expr.Case choice) {
        List<Expr.When> branches = new ArrayList<>();
        Expr otherwise = choice.otherwise();
        for (Expr.When branch : choice.branches()) {
            if (branch.condition().equals(Exprs.TRUE)) {
                otherwise = branch.result();
                break;
            } else if (!branch.condition().equals(Exprs.FALSE) && !Exprs.isNullLiteral(branch.condition())) {
                branches.add(branch);
            }
        }
        return branches.isEmpty() ? otherwise : new Expr.Case(branches, otherwise);
    }

    private Expr cast(Expr.Cast cast) {
        Expr operand = cast.operand();
        if (operand.type().equals(cast.type())) {
            return operand;
        } else if (Exprs.isNullLiteral(operand)) {
            return Exprs.nullOf(cast.type());
        } else if (isPlainConstant(operand)) {
            Object converted = conversions.convert(Objects.requireNonNull(Exprs.valueOf(operand)), cast.type());
            return converted == null ? cast : new Expr.Literal(converted, cast.type());
        } else if (operand instanceof Expr.Cast inner && inner.onFailure() == Expr.OnFailure.ERROR) {
            Type first = inner.operand().type();
            // Text that only stood in for a type conflict, or a widening that is undone.
            boolean viaText = inner.type() == Scalar.TEXT
                    && first.isIntegral()
                    && cast.type().isNumeric();
            boolean undone =
                    first.equals(cast.type()) && (inner.type().isString() || Types.sameValues(first, inner.type()));
            if (viaText
                    || undone
                    || (Types.sameValues(first, inner.type()) && Types.sameValues(inner.type(), cast.type()))) {
                return cast(new Expr.Cast(inner.operand(), cast.type(), cast.onFailure()));
            }
        }
        return cast.onFailure() != Expr.OnFailure.ERROR && Conversions.neverFails(operand.type(), cast.type())
                ? Exprs.widen(operand, cast.type())
                : cast;
    }

    private static Expr call(Expr.Call call) {
        Routine routine = call.routine();
        if (routine.equals(Routines.COALESCE)) {
            List<Expr> candidates = call.arguments().stream()
                    .filter(argument -> !Exprs.isNullLiteral(argument))
                    .toList();
            return candidates.isEmpty()
                    ? Exprs.nullOf(call.type())
                    : candidates.size() == 1 || candidates.get(0) instanceof Expr.Literal
                            ? candidates.get(0)
                            : new Expr.Call(routine, candidates, call.type());
        } else if ((routine.is(Routine.Trait.ANY_ELEMENT) || routine.is(Routine.Trait.EACH_ELEMENT))
                && Exprs.isNullLiteral(call.arguments().get(0))) {
            return Exprs.nullOf(call.type());
        }
        boolean constant = call.arguments().stream()
                .allMatch(argument -> argument instanceof Expr.Literal literal
                        && (literal.type() instanceof Type.Array || !(literal.value() instanceof List<?>)));
        if (constant && routine.implementation() instanceof Routine.Java && !routine.is(Routine.Trait.VOLATILE)) {
            try {
                return new Expr.Literal(
                        routine.run(
                                call.arguments().stream().map(Exprs::valueOf).toArray()),
                        call.type());
            } catch (QueryException e) {
                return call; // It fails only if a row gets there.
            }
        }
        return call;
    }
}
