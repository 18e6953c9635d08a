package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.Demand;
import dev.crossq.engine.pushdown.Fetch;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the small side of a join first, and asks the other side only for the keys found. */
final class JoinKeys {
    private static final int MOST_KEYS = 65_000;
    /** Fewer documents than this are read sooner than they are narrowed. */
    private static final long FEW = 2_000;

    private static final long SIZE_OF_A_FILE = 1_000;

    private final Execution backend;
    private final Preparation preparation;
    private final Activity activity;

    JoinKeys(Execution backend, Preparation preparation, Activity activity) {
        this.backend = backend;
        this.preparation = preparation;
        this.activity = activity;
    }

    /** Null if neither side gains. Of the sides' columns, only the {@code used} ones matter. */
    @Nullable
    Plan narrow(Plan.Join join, Set<Column> used, Demand demand) {
        Plan.JoinKind kind = join.kind();
        List<Expr.Compare> intoRight = kind == Plan.JoinKind.RIGHT || kind == Plan.JoinKind.FULL
                ? List.of()
                : keys(join, join.right(), join.left());
        List<Expr.Compare> intoLeft =
                kind == Plan.JoinKind.LEFT || kind == Plan.JoinKind.FULL || kind == Plan.JoinKind.ANTI
                        ? List.of()
                        : keys(join, join.left(), join.right());
        if ((intoLeft.isEmpty() && intoRight.isEmpty())
                || !Plans.outerColumns(join).isEmpty()) {
            return null;
        }
        List<Long> sizes =
                Parallel.all(List.of(() -> estimate(join.left()), () -> estimate(join.right())), 2, activity);
        boolean leftIsSmall = sizes.get(0) < sizes.get(1);
        List<Expr.Compare> keys = leftIsSmall ? intoRight : intoLeft;
        if (keys.isEmpty() || Collections.max(sizes) < Math.max(FEW, 2 * Collections.min(sizes))) {
            return null;
        }
        Plan small = settled(leftIsSmall ? join.left() : join.right(), used, demand);
        Plan large = Plan.Filter.of(
                leftIsSmall ? join.right() : join.left(),
                Exprs.and(keys.stream()
                        .map(key -> among(key.left(), key.right(), small))
                        .toList()));
        return new Plan.Join(kind, leftIsSmall ? small : large, leftIsSmall ? large : small, join.condition());
    }

    /** The equalities between a field that a cluster reads for {@code target}, put first, and the other side. */
    private static List<Expr.Compare> keys(Plan.Join join, Plan target, Plan other) {
        List<Expr.Compare> keys = new ArrayList<>();
        for (Expr term : Exprs.conjuncts(join.condition())) {
            if (term instanceof Expr.Compare compare
                    && compare.comparison() == Comparison.EQUAL
                    && Exprs.isPure(term)) {
                Stream.of(compare, compare.mirrored())
                        .filter(key -> key.left().type() instanceof Scalar
                                && isField(key.left(), target)
                                && other.outputs().containsAll(Exprs.columns(key.right())))
                        .forEach(keys::add);
            }
        }
        return keys;
    }

    private static boolean isField(Expr key, Plan side) {
        if (key instanceof Expr.Cast cast) {
            return Types.sameValues(cast.operand().type(), cast.type()) && isField(cast.operand(), side);
        }
        return key instanceof Expr.Ref ref
                && ref.column().origin() != null
                && ref.column().origin().table().isSearchable()
                && side.outputs().contains(ref.column());
    }

    private long estimate(Plan side) {
        Plan pushed = preparation.push(side, side.outputs(), Demand.ofResult(List.of()));
        return Plans.nodes(pushed).stream()
                .mapToLong(node -> node instanceof Plan.Values values
                        ? values.rows().size()
                        : node instanceof Plan.Scan scan
                                ? (scan.table() instanceof Fetch fetch ? fetch.estimate(activity) : SIZE_OF_A_FILE)
                                : 0)
                .sum();
    }

    /** The side as a plan that gives the same rows each time, without asking a cluster again. */
    private Plan settled(Plan side, Set<Column> used, Demand demand) {
        List<Column> columns = side.outputs().stream().filter(used::contains).toList();
        boolean repeatable = !Plans.readsIndices(side) && Plans.isRepeatable(side);
        return repeatable ? side : backend.store(columns, backend.run(side, columns, demand));
    }

    private Expr among(Expr field, Expr key, Plan small) {
        Assignment value = Assignment.of("key", key);
        Candidates keys = Candidates.read(
                new Plan.Aggregate(small, List.of(value), List.of(), false), value.column(), MOST_KEYS, backend);
        return keys == null ? Exprs.TRUE : new Expr.In(field, keys.values());
    }
}
