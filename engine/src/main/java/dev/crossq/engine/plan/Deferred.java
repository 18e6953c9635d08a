package dev.crossq.engine.plan;

import dev.crossq.engine.type.Type;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A part of a plan that is known only once a {@link Probe} has run. Whoever makes one reads no rows: the planner turns it into a
 * stage, and puts what comes of it in its place before the rest is optimized. Wherever one stands in several places, it runs once.
 */
public abstract sealed class Deferred {
    private static final AtomicLong IDS = new AtomicLong();

    private final Probe probe;

    private Deferred(Probe probe) {
        this.probe = probe;
    }

    public Probe probe() {
        return probe;
    }

    /** The rows of a plan, computed once and kept, so that every use sees the very same. They come as {@code columns}. */
    public static Plan once(Probe probe, List<Column> columns) {
        return new Plan.Scan(new Once(probe, columns), columns);
    }

    /** An expression that follows from the probe's rows. {@code uses} are the values that it may be computed from. */
    public static Expr value(Probe probe, Type type, List<Expr> uses, Function<Rows, Expr> then) {
        // Volatile, so that nothing tries to compute it while it is still unknown.
        return new Expr.Call(
                new Routine("answer'" + IDS.incrementAndGet(), new Value(probe, then), Set.of(Routine.Trait.VOLATILE)),
                uses,
                type);
    }

    /**
     * A plan that follows from the probe's rows, and gives {@code columns}.
     *
     * @param otherwise gives the plan that runs if the probe finds nothing of use; null if there is no such plan
     */
    public static Plan plan(
            Probe probe, List<Column> columns, @Nullable Supplier<Plan> otherwise, Function<Rows, Plan> then) {
        return new Plan.Scan(new Step(probe, otherwise, then), columns);
    }

    /** See {@link #once}. */
    public static final class Once extends Deferred implements InternalTable {
        private final List<Column> columns;

        private Once(Probe probe, List<Column> columns) {
            super(probe);
            this.columns = columns;
        }

        public List<Column> columns() {
            return columns;
        }

        @Override
        public String name() {
            return probe().purpose();
        }
    }

    /** See {@link #value}. */
    public static final class Value extends Deferred implements Routine.Pending {
        private final Function<Rows, Expr> then;

        private Value(Probe probe, Function<Rows, Expr> then) {
            super(probe);
            this.then = then;
        }

        public Expr given(Rows answer) {
            return then.apply(answer);
        }
    }

    /** See {@link #plan}. */
    public static final class Step extends Deferred implements InternalTable {
        private final @Nullable Supplier<Plan> otherwise;
        private final Function<Rows, Plan> then;

        private Step(Probe probe, @Nullable Supplier<Plan> otherwise, Function<Rows, Plan> then) {
            super(probe);
            this.otherwise = otherwise;
            this.then = then;
        }

        public Plan given(Rows answer) {
            return then.apply(answer);
        }

        public @Nullable Plan otherwise() {
            return otherwise == null ? null : otherwise.get();
        }

        @Override
        public String name() {
            return "the rows that follow from " + probe().purpose();
        }
    }
}
