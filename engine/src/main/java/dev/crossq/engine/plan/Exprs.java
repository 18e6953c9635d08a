package dev.crossq.engine.plan;

import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds and inspects expressions. */
public final class Exprs {
    public static final Expr TRUE = new Expr.Literal(true, Scalar.BOOLEAN);
    public static final Expr FALSE = new Expr.Literal(false, Scalar.BOOLEAN);

    private Exprs() {}

    public static Expr literal(String text) {
        return new Expr.Literal(text, Scalar.KEYWORD);
    }

    public static Expr literal(long number) {
        return new Expr.Literal(number, Scalar.LONG);
    }

    public static Expr literal(double number) {
        return new Expr.Literal(number, Scalar.DOUBLE);
    }

    public static Expr literal(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    public static Expr nullOf(Type type) {
        return new Expr.Literal(null, type);
    }

    public static boolean isNullLiteral(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.value() == null;
    }

    /** The value of a literal; null for anything else. */
    public static @Nullable Object valueOf(Expr expr) {
        return expr instanceof Expr.Literal literal ? literal.value() : null;
    }

    public static Expr and(List<Expr> terms) {
        List<Expr> flat =
                terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        return flat.isEmpty() ? TRUE : flat.size() == 1 ? flat.get(0) : new Expr.And(flat);
    }

    public static Expr and(Expr... terms) {
        return and(List.of(terms));
    }

    public static Expr or(List<Expr> terms) {
        List<Expr> flat = terms.stream()
                .flatMap(term -> term instanceof Expr.Or or ? or.terms().stream() : Stream.of(term))
                .toList();
        return flat.isEmpty() ? FALSE : flat.size() == 1 ? flat.get(0) : new Expr.Or(flat);
    }

    public static Expr or(Expr... terms) {
        return or(List.of(terms));
    }

    public static Expr not(Expr operand) {
        return operand instanceof Expr.Not not ? not.operand() : new Expr.Not(operand);
    }

    public static Expr notNull(Expr operand) {
        return new Expr.Not(new Expr.IsNull(operand));
    }

    /** Both results must have one type. */
    public static Expr ifElse(Expr condition, Expr result, Expr otherwise) {
        return new Expr.Case(List.of(new Expr.When(condition, result)), otherwise);
    }

    /** All of them must have one type. */
    public static Expr coalesce(Expr... candidates) {
        return Routines.COALESCE.call(candidates[0].type(), candidates);
    }

    /** A cast that cannot fail or need not be checked, with no work done on literals. */
    public static Expr widen(Expr expr, Type type) {
        return expr.type().equals(type) ? expr : new Expr.Cast(expr, type, Expr.OnFailure.ERROR);
    }

    /** As {@link #widen}, for values that are to stand among the wider type's: a float's 0.1 becomes a double's 0.1. */
    public static Expr widenAsWritten(Expr expr, Type type) {
        return expr.type() == Scalar.FLOAT && type == Scalar.DOUBLE
                ? Routines.AS_WRITTEN.call(type, expr)
                : widen(expr, type);
    }

    public static List<Expr> conjuncts(Expr condition) {
        return condition instanceof Expr.And and
                ? and.terms()
                : condition.equals(TRUE) ? List.of() : List.of(condition);
    }

    /** Whether the expression or any part of it passes the test, the insides of subqueries aside. */
    public static boolean contains(Expr expr, Predicate<Expr> test) {
        return test.test(expr) || expr.operands().stream().anyMatch(operand -> contains(operand, test));
    }

    /** Whether it matters how often it is computed: it gives other values, or counts its failures. */
    public static boolean isVolatile(Expr expr) {
        return contains(
                expr,
                part -> (part instanceof Expr.Call call && call.routine().is(Routine.Trait.VOLATILE))
                        || (part instanceof Expr.Cast cast && cast.onFailure() == Expr.OnFailure.WARN));
    }

    /** Whether it gives another value each time. */
    public static boolean isRandom(Expr expr) {
        return contains(
                expr, part -> part instanceof Expr.Call call && call.routine().is(Routine.Trait.VOLATILE));
    }

    /** Whether it has a cast that fails on some values, and so must see only the rows that the steps before it keep. */
    public static boolean mayFail(Expr expr) {
        return contains(
                expr,
                part -> part instanceof Expr.Cast cast
                        && cast.onFailure() == Expr.OnFailure.ERROR
                        && !Conversions.neverFails(cast.operand().type(), cast.type())
                        && !cast.type().equals(Types.widen(cast.operand().type(), cast.type()))
                        && !columns(cast).isEmpty());
    }

    public static boolean hasSubquery(Expr expr) {
        return contains(expr, Expr.Subquery.class::isInstance);
    }

    /** Whether it can be moved or computed again freely: it is not volatile and has no subquery. */
    public static boolean isPure(Expr expr) {
        return !isVolatile(expr) && !hasSubquery(expr);
    }

    /** The columns that the expression takes from around it, also through subqueries. */
    public static Set<Column> columns(Expr expr) {
        Set<Column> found = new LinkedHashSet<>();
        addColumns(expr, found);
        return found;
    }

    public static Set<Column> columns(Collection<? extends Expr> exprs) {
        Set<Column> found = new LinkedHashSet<>();
        exprs.forEach(expr -> addColumns(expr, found));
        return found;
    }

    private static void addColumns(Expr expr, Set<Column> found) {
        if (expr instanceof Expr.Ref ref) {
            found.add(ref.column());
            return;
        }
        expr.operands().forEach(operand -> addColumns(operand, found));
        if (expr instanceof Expr.Lambda lambda) {
            lambda.parameters().forEach(found::remove);
        } else if (expr instanceof Expr.Subquery subquery) {
            found.addAll(Plans.outerColumns(subquery.plan()));
        }
    }

    /** Replaces each largest part for which {@code replacement} is not null, inside subqueries too. */
    public static Expr replace(Expr expr, Function<Expr, @Nullable Expr> replacement) {
        Expr replaced = replacement.apply(expr);
        if (replaced != null) {
            return replaced;
        }
        Expr mapped = expr.mapOperands(operand -> replace(operand, replacement));
        return mapped instanceof Expr.Subquery subquery
                ? subquery.withPlan(Plans.mapAllExpressions(subquery.plan(), inner -> replace(inner, replacement)))
                : mapped;
    }

    public static Expr substitute(Expr expr, Map<Column, Expr> values) {
        return replace(expr, part -> part instanceof Expr.Ref ref ? values.get(ref.column()) : null);
    }
}
