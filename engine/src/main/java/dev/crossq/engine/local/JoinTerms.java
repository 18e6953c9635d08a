package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A join's condition, sorted into the terms by which matches can be looked up. In each, the left operand is of the left side. */
final class JoinTerms {
    private static final int MOST_ALTERNATIVES = 16;

    /**
     * An inequality between the sides.
     *
     * @param open the operand that passes the test by being null, as in {@code end IS NULL OR t < end}
     */
    record Bound(Expr.Compare test, @Nullable Expr open) {
        boolean leftIsLess() {
            return test.comparison() == Comparison.LESS || test.comparison() == Comparison.LESS_OR_EQUAL;
        }
    }

    final Expr condition;
    final List<Expr.Compare> keys = new ArrayList<>();
    final List<Bound> bounds = new ArrayList<>();
    final List<Expr> ofLeft = new ArrayList<>();
    final List<Expr> ofRight = new ArrayList<>();

    /** The terms that are none of the above. They may imply some of the bounds. */
    final List<Expr> others = new ArrayList<>();

    private final Set<Column> right;
    private final Set<Column> multi;

    /** @param multi the columns that hold arrays, which have no one place in an order */
    JoinTerms(Expr condition, Set<Column> right, Set<Column> multi) {
        this.condition = condition;
        this.right = right;
        this.multi = multi;
        Exprs.conjuncts(condition).forEach(this::add);
        for (Expr implied : Distances.bounds(others)) {
            bounds.addAll(Stream.ofNullable(bound(implied, null)).toList());
        }
    }

    private void add(Expr term) {
        Expr.Compare compare = across(term);
        Bound bound = term instanceof Expr.Or or ? openBound(or) : bound(term, null);
        if (bound != null) {
            bounds.add(bound);
        } else if (compare != null && isEquality(compare)) {
            keys.add(compare);
        } else {
            (isOfRight(term) ? ofRight : isOfLeft(term) ? ofLeft : others).add(term);
        }
    }

    private static boolean isEquality(Expr.Compare compare) {
        return compare.comparison() == Comparison.EQUAL || compare.comparison() == Comparison.SAME;
    }

    private boolean isOfLeft(Expr expr) {
        return Collections.disjoint(Exprs.columns(expr), right);
    }

    private boolean isOfRight(Expr expr) {
        return !isOfLeft(expr) && right.containsAll(Exprs.columns(expr));
    }

    boolean hasArrays(Expr expr) {
        return !Collections.disjoint(Exprs.columns(expr), multi) || Exprs.contains(expr, Expr.Spread.class::isInstance);
    }

    boolean hasArrays() {
        return hasArrays(condition);
    }

    /** The term as a comparison of a left value with a right one, or null. */
    private Expr.@Nullable Compare across(Expr term) {
        if (!(term instanceof Expr.Compare compare)
                || !SqlText.type(compare.left().type())
                        .equals(SqlText.type(compare.right().type()))
                || (compare.comparison() == Comparison.SAME && hasArrays(compare))) {
            return null;
        }
        Expr.Compare facing = isOfRight(compare.left()) ? compare.mirrored() : compare;
        return isOfLeft(facing.left()) && !Exprs.columns(facing.left()).isEmpty() && isOfRight(facing.right())
                ? facing
                : null;
    }

    private @Nullable Bound bound(Expr term, @Nullable Expr open) {
        Expr.Compare compare = across(term instanceof Expr.Not not ? not.operand() : term);
        if (compare == null || isEquality(compare) || hasArrays(compare) || Exprs.mayFail(compare)) {
            return null;
        }
        Comparison negated = switch (compare.comparison()) {
            case LESS -> Comparison.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Comparison.GREATER;
            case GREATER -> Comparison.LESS_OR_EQUAL;
            default -> Comparison.LESS;
        };
        return new Bound(
                term instanceof Expr.Not ? new Expr.Compare(negated, compare.left(), compare.right()) : compare, open);
    }

    private @Nullable Bound openBound(Expr.Or or) {
        for (int i = 0; i < 2 && or.terms().size() == 2; i++) {
            if (or.terms().get(i) instanceof Expr.IsNull isNull) {
                Bound bound = bound(or.terms().get(1 - i), isNull.operand());
                if (bound != null && bound.test().operands().contains(isNull.operand())) {
                    return bound;
                }
            }
        }
        return null;
    }

    /**
     * The condition once for each operand of an OR in it, if each gives a way to look matches up; else none.
     *
     * @param disjoint whether a pair of rows must meet only one of them. If not, {@code a != b} counts as an OR too.
     */
    List<JoinTerms> alternatives(boolean disjoint) {
        for (Expr term : others) {
            List<Expr> choices = choices(term, disjoint);
            if (choices.size() > MOST_ALTERNATIVES
                    || choices.isEmpty()
                    || !choices.stream().allMatch(choice -> with(choice).narrows(disjoint))) {
                continue;
            }
            List<Expr> common = new ArrayList<>(Exprs.conjuncts(condition));
            common.remove(term);
            List<JoinTerms> alternatives = new ArrayList<>();
            for (Expr choice : choices) {
                alternatives.add(with(Exprs.and(choice, Exprs.and(common))));
                if (disjoint) {
                    common.add(Exprs.not(Exprs.coalesce(choice, Exprs.FALSE)));
                }
            }
            return alternatives;
        }
        return List.of();
    }

    private List<Expr> choices(Expr term, boolean disjoint) {
        Expr.Compare equal = !disjoint && term instanceof Expr.Not not ? across(not.operand()) : null;
        if (equal != null && equal.comparison() == Comparison.EQUAL) {
            return List.of(
                    new Expr.Compare(Comparison.LESS, equal.left(), equal.right()),
                    new Expr.Compare(Comparison.GREATER, equal.left(), equal.right()));
        }
        return term instanceof Expr.Or or && !Exprs.mayFail(or) ? or.terms() : List.of();
    }

    /** One bound is enough to tell whether there is a match, but leaves about half of all pairs. */
    private boolean narrows(boolean pairs) {
        return !keys.isEmpty() || bounds.size() >= (pairs ? 2 : 1);
    }

    private JoinTerms with(Expr other) {
        return new JoinTerms(other, right, multi);
    }

    /** The bounds that narrow most: two that face each other, best of all around one value. Else the first. */
    List<Bound> band() {
        List<Bound> best = bounds.subList(0, 1);
        for (Bound a : bounds) {
            for (Bound b : bounds) {
                if (a.leftIsLess() && !b.leftIsLess()) {
                    if (!Collections.disjoint(a.test().operands(), b.test().operands())) {
                        return List.of(a, b);
                    }
                    best = best.size() == 1 ? List.of(a, b) : best;
                }
            }
        }
        return best;
    }
}
