package dev.crossq.engine.physical;

import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.PartialAggregation;
import dev.crossq.engine.pushdown.fetch.DocumentFetch;
import dev.crossq.engine.pushdown.fetch.Fetch;
import dev.crossq.engine.pushdown.fetch.Requirements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the clusters their share of an optimized plan, and divides the rest into what streams and what DuckDB runs whole. */
final class StageBuilder {
    private final Preparation preparation;

    StageBuilder(Preparation preparation) {
        this.preparation = preparation;
    }

    /** {@code localStep} names the local work above, if there is any. */
    Stage build(Plan optimized, List<Column> columns, Requirements required, @Nullable String localStep) {
        return stage(preparation.push(optimized, columns, required), columns, localStep);
    }

    private Stage stage(Plan plan, List<Column> columns, @Nullable String localStep) {
        Plan.SetOperation union = Unions.match(plan);
        if (!canStream(plan)) {
            return new Stage.Local(withLoads(plan, StepText.of(plan)), columns);
        } else if (plan instanceof Plan.Values values) {
            return choosing(new Stage.Constant(values), plan, columns);
        } else if (plan instanceof Plan.Scan scan) {
            return choosing(fetching((Fetch) scan.table(), scan.columns(), localStep), plan, columns);
        } else if (plan instanceof Plan.Limit limit) {
            return new Stage.Limit(stage(limit.input(), columns, localStep), limit.offset(), limit.count());
        } else if (union != null) {
            List<Stage> branches = union.branches().stream()
                    .map(branch -> stage(branch.plan(), branch.columns(), localStep))
                    .toList();
            return choosing(new Stage.Concat(branches, union.columns()), plan, columns);
        }
        RowSteps steps = RowSteps.of(plan);
        Stage input =
                stage(steps.input(), steps.inputFor(columns), steps.needsDatabase() ? StepText.of(plan) : localStep);
        return new Stage.Streaming(input, steps, columns);
    }

    /** Whether the plan's rows can pass through Java as they come. Files are better left to DuckDB whole. */
    private static boolean canStream(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return scan.table() instanceof Fetch;
        } else if (Unions.match(plan) != null) {
            return plan.inputs().stream().anyMatch(StageBuilder::canStream);
        }
        return plan instanceof Plan.Values
                || ((plan instanceof Plan.Limit || Plans.isRowByRow(plan))
                        && canStream(plan.inputs().get(0)));
    }

    private static Stage choosing(Stage stage, Plan plan, List<Column> columns) {
        return stage.columns().equals(columns)
                ? stage
                : new Stage.Streaming(stage, new RowSteps(List.of(), plan), columns);
    }

    private Stage fetching(Fetch fetch, List<Column> columns, @Nullable String localStep) {
        Requirements required =
                fetch instanceof DocumentFetch documents ? documents.required() : Requirements.ofResult(columns);
        return new Stage.Fetching(
                fetch,
                columns,
                localStep,
                instead -> build(preparation.optimize(instead, columns), columns, required, localStep));
    }

    /** The plan with a {@link Stage.Load} for each part that comes from a cluster. */
    private Plan withLoads(Plan node, String localStep) {
        Plan merging = node instanceof Plan.Aggregate aggregate ? groupedOnTheWay(aggregate, localStep) : null;
        if (merging != null) {
            return merging;
        }
        // A limit is loaded with the steps under it, so that it can stop them early; row steps are, so that less is
        // held.
        boolean loaded = node instanceof Plan.Scan scan
                ? scan.table() instanceof Fetch
                : streamsAlone(node)
                        && (node instanceof Plan.Limit
                                || readsDocuments(RowSteps.of(node).input()));
        return loaded
                ? loading(stage(node, node.outputs(), localStep))
                : Plans.mapChildren(node, child -> withLoads(child, localStep));
    }

    /** Groups documents before they are loaded, so that DuckDB holds groups and not rows; null if that cannot be done. */
    private @Nullable Plan groupedOnTheWay(Plan.Aggregate aggregate, String localStep) {
        if (!preparation.pushesDown()
                || !streamsAlone(aggregate.input())
                || !Plans.outerColumns(aggregate).isEmpty()
                || aggregate.expressions().stream().anyMatch(Exprs::hasSubquery)
                || Plans.nodes(aggregate).stream().noneMatch(StageBuilder::readsDocuments)
                || Plans.nodes(aggregate.input()).stream().anyMatch(Plan.Aggregate.class::isInstance)) {
            return null;
        }
        PartialAggregation split =
                new PartialAggregation(aggregate, aggregate.input().outputs(), key -> true, call -> true);
        Plan.Aggregate partial = split.partial(aggregate.input());
        if (partial == null || split.weighsValues()) {
            return null;
        }
        RowSteps steps = RowSteps.of(aggregate.input());
        Stage input = stage(steps.input(), steps.inputFor(Exprs.columns(partial.expressions())), localStep);
        return split.merged(loading(new Stage.PartialAggregate(input, steps, partial)));
    }

    private static boolean streamsAlone(Plan plan) {
        return canStream(plan)
                && Plans.readsIndices(plan)
                && Plans.outerColumns(plan).isEmpty();
    }

    private static boolean readsDocuments(Plan plan) {
        return plan instanceof Plan.Scan scan && scan.table() instanceof DocumentFetch;
    }

    private static Plan loading(Stage stage) {
        return new Plan.Scan(new Stage.Load(stage), stage.columns());
    }
}
