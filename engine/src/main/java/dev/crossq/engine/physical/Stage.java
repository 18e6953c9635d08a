package dev.crossq.engine.physical;

import dev.crossq.ccs.search.Target;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.InternalTable;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.fetch.DocumentFetch;
import dev.crossq.engine.pushdown.fetch.Fetch;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step of a physical plan. The executor runs a tree of these, and {@code --explain} prints that same tree. */
public sealed interface Stage {
    interface Visitor<R> {
        R visit(Constant constant);

        R visit(Fetching fetching);

        R visit(Streaming streaming);

        R visit(PartialAggregate partial);

        R visit(Limit limit);

        R visit(Concat concat);

        R visit(Local local);

        R visit(Probing probing);

        R visit(ComputeOnce once);
    }

    <R> R accept(Visitor<R> visitor);

    /** What each of its rows holds, in this order. */
    List<Column> columns();

    /** The stages that are known to run under it. */
    List<Stage> inputs();

    /** Whether its rows pass on as they come, with no need to hold them all. */
    default boolean streams() {
        return inputs().stream().allMatch(Stage::streams);
    }

    /** Whether a cursor can go on from the middle of its rows. */
    default boolean resumes() {
        return false;
    }

    /** What it reads from clusters, once for each time that it does. */
    default List<Target> sources() {
        return inputs().stream().flatMap(input -> input.sources().stream()).toList();
    }

    /** Rows that the plan itself holds. */
    record Constant(Plan.Values values) implements Stage {
        @Override
        public List<Column> columns() {
            return values.columns();
        }

        @Override
        public List<Stage> inputs() {
            return List.of();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Work that a cluster does, guarded: its first answer may refute it, and another plan then runs in its place.
     *
     * @param localStep the local work that its rows are for; null if they go straight to the result
     * @param fallback plans what a refutation gives
     */
    record Fetching(
            Fetch fetch, List<Column> columns, @Nullable String localStep, Function<Plan, Stage> fallback)
            implements Stage {
        @Override
        public List<Stage> inputs() {
            return List.of();
        }

        @Override
        public boolean resumes() {
            return fetch instanceof DocumentFetch;
        }

        @Override
        public List<Target> sources() {
            return fetch.sources();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Steps that take each row by itself, run on a batch at a time. With no steps it only chooses columns. */
    record Streaming(Stage input, RowSteps steps, List<Column> columns) implements Stage {
        @Override
        public List<Stage> inputs() {
            return List.of(input);
        }

        @Override
        public boolean resumes() {
            return input.resumes();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Row steps and then a grouping, run on many rows at a time. A group may come more than once, to be merged above. */
    record PartialAggregate(Stage input, RowSteps steps, Plan.Aggregate aggregate) implements Stage {
        @Override
        public List<Column> columns() {
            return aggregate.defined();
        }

        @Override
        public List<Stage> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Stops its input as soon as it has enough. */
    record Limit(Stage input, long offset, long count) implements Stage {
        @Override
        public List<Column> columns() {
            return input.columns();
        }

        @Override
        public List<Stage> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The rows of its inputs, one input after the other. */
    record Concat(List<Stage> inputs, List<Column> columns) implements Stage {
        @Override
        public boolean resumes() {
            return inputs.stream().allMatch(Stage::resumes);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A plan that DuckDB runs whole, once its {@link Load}s are done. */
    record Local(Plan plan, List<Column> columns) implements Stage {
        public List<Load> loads() {
            return Plans.nodes(plan).stream()
                    .flatMap(node -> node instanceof Plan.Scan scan && scan.table() instanceof Load load
                            ? Stream.of(load)
                            : Stream.empty())
                    .toList();
        }

        @Override
        public List<Stage> inputs() {
            return loads().stream().map(Load::input).toList();
        }

        @Override
        public boolean streams() {
            return false;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A table of a {@link Local} plan, which holds a stage's rows. */
    final class Load implements InternalTable {
        private final Stage input;

        Load(Stage input) {
            this.input = input;
        }

        public Stage input() {
            return input;
        }

        @Override
        public String name() {
            return "loaded rows";
        }
    }

    /** A stage that first runs its one input, and can plan the rest only then. */
    sealed interface TwoStep extends Stage {
        Stage first();

        Rest rest();

        @Override
        default List<Column> columns() {
            return rest().columns();
        }

        @Override
        default List<Stage> inputs() {
            return List.of(first());
        }

        @Override
        default boolean streams() {
            return rest().preview().get().streams();
        }

        @Override
        default boolean resumes() {
            return rest().preview().get().resumes();
        }

        @Override
        default List<Target> sources() {
            return Stream.concat(first().sources().stream(), rest().sources().stream())
                    .toList();
        }
    }

    /**
     * What is known beforehand of the second step.
     *
     * @param purpose what the first step asks
     * @param preview its stages as they would be if the answer were of no help
     */
    record Rest(String purpose, List<Column> columns, List<Target> sources, Supplier<Stage> preview) {}

    /** Asks something small, and plans the rest with the answer written into it. */
    record Probing(Stage first, Rest rest, Function<Rows, Stage> then) implements TwoStep {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Keeps rows as the columns {@code kept}, and plans the rest to read them wherever they are used. */
    record ComputeOnce(Stage first, List<Column> kept, Rest rest, Function<Plan, Stage> then) implements TwoStep {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
