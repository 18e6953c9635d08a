package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.ppl.row.DedupLowering;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code join max=N}: each left row meets only its first matches, which are found without making all the others. */
final class FirstMatches {
    /** A window keeps N values for each row, so a greater N gains nothing. */
    private static final long MOST_KEPT = 100;

    private final Plan.JoinKind kind;
    private final Relation left;
    private final Relation right;
    private final Expr condition;
    private final long max;

    /** The condition's terms: the right operands of its equalities, its tests of the right alone, and what else involves the right. */
    private final List<Expr> keys = new ArrayList<>();

    private final List<Expr> ofRight = new ArrayList<>();
    private final List<Expr> others = new ArrayList<>();

    FirstMatches(Plan.JoinKind kind, JoinSides sides, Expr condition, long max) {
        this.kind = kind;
        this.left = sides.left();
        this.right = sides.right();
        this.condition = condition;
        this.max = max;
        for (Expr term : Exprs.conjuncts(condition)) {
            Expr.Compare compare = across(term);
            if (compare != null && compare.comparison() == Comparison.EQUAL) {
                keys.add(compare.right());
            } else if (keepsRight() || !Exprs.isPure(term) || Exprs.mayFail(term)) {
                others.add(term);
            } else if (!gives(left, term)) {
                (gives(right, term) ? ofRight : others).add(term);
            }
        }
    }

    private boolean keepsRight() {
        return kind == Plan.JoinKind.RIGHT || kind == Plan.JoinKind.FULL;
    }

    Relation join() {
        Relation candidates = right.filter(Exprs.and(ofRight));
        if (others.isEmpty()) {
            return left.join(kind, DedupLowering.firstOfEach(candidates, keys, max, keepsRight()), condition);
        }
        Expr only = others.get(0);
        Expr.Compare compare = across(only instanceof Expr.Not not ? not.operand() : only);
        if (others.size() > 1
                || compare == null
                || keepsRight()
                || max > MOST_KEPT
                || !Exprs.isPure(only)
                || Exprs.mayFail(only)) {
            return firstOfAll(right, condition);
        } else if (only instanceof Expr.Not) {
            return firstOfAll(
                    compare.comparison() == Comparison.EQUAL ? varied(candidates, compare.right()) : right, condition);
        }
        return compare.comparison() != Comparison.SAME && compare.right().type() instanceof Scalar
                ? withinBound(candidates, compare)
                : firstOfAll(right, condition);
    }

    private Relation firstOfAll(Relation candidates, Expr test) {
        Column row = Column.of("row", Scalar.LONG);
        return DedupLowering.firstOfEach(
                left.numbered(row, List.of()).join(kind, candidates, test), List.of(row.ref()), max, true);
    }

    /** For {@code !=}: of the first N rows with each value, the first 2N hold N that differ from any one value. */
    private Relation varied(Relation candidates, Expr value) {
        List<Expr> withValue = Stream.concat(keys.stream(), Stream.of(value)).toList();
        return DedupLowering.firstOfEach(
                DedupLowering.firstOfEach(candidates, withValue, max, false), keys, 2 * max, false);
    }

    /**
     * For {@code l.t >= r.t}: a right row is among the first N matches unless the Nth least {@code t} of the rows before it
     * matches too. That is a second bound, which makes the join one on a band.
     */
    private Relation withinBound(Relation candidates, Expr.Compare bound) {
        boolean least = bound.comparison() == Comparison.GREATER || bound.comparison() == Comparison.GREATER_OR_EQUAL;
        String extreme = least ? "min" : "max";
        Expr value = Routine.sql("own " + extreme, "list_" + extreme + "({0})")
                .call(bound.right().type(), new Expr.Elements(bound.right()));
        Routine nth = Routine.sql(
                extreme + " " + max,
                max == 1 ? extreme + "({0})" : "(" + extreme + "({0}, " + max + "){tail})[" + max + "]");
        AggregateCall earlier = AggregateCall.of("earlier", value.type(), nth, value);
        WindowSpec before = new WindowSpec(keys, List.of(), new WindowSpec.Frame(WindowSpec.Unit.ROWS, null, -1L));
        Expr rival = earlier.column().ref();
        Expr first =
                Exprs.or(new Expr.IsNull(rival), Exprs.not(new Expr.Compare(bound.comparison(), bound.left(), rival)));
        return left.join(
                kind,
                candidates.with(new Plan.Window(candidates.plan(), before, List.of(earlier))),
                Exprs.and(condition, first));
    }

    /** The term as a comparison of a left value with a right one, or null. */
    private Expr.@Nullable Compare across(Expr term) {
        return term instanceof Expr.Compare compare
                ? Stream.of(compare, compare.mirrored())
                        .filter(facing -> gives(left, facing.left()) && gives(right, facing.right()))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private static boolean gives(Relation side, Expr value) {
        return Plans.outerColumns(new Plan.Filter(side.plan(), value)).isEmpty();
    }
}
