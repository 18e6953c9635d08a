package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.local.Casts;
import dev.crossq.engine.local.Database;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.Demand;
import dev.crossq.engine.pushdown.DocumentFetch;
import dev.crossq.engine.pushdown.Fetch;
import dev.crossq.engine.pushdown.Replan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a prepared plan. Rows stream from the clusters for as long as each step takes them one by one. */
final class Executor {
    private static final int PARALLEL_LOADS = 4;

    private final Preparation preparation;
    private final Fetches fetches;
    private final Database database;
    private final Workspace workspace;
    private final Casts casts;
    private final Activity activity;

    Executor(
            Preparation preparation,
            Fetches fetches,
            Database database,
            Workspace workspace,
            Casts casts,
            Activity activity) {
        this.preparation = preparation;
        this.fetches = fetches;
        this.database = database;
        this.workspace = workspace;
        this.casts = casts;
        this.activity = activity;
    }

    Rows rows(Plan plan, List<Column> columns) {
        return rows(plan, columns, null);
    }

    /** {@code localStep} names the local work above, if there is any. */
    private Rows rows(Plan plan, List<Column> columns, @Nullable String localStep) {
        Plan.SetOperation union = Unions.match(plan);
        if (!streams(plan)) {
            database.warmUp();
            return workspace.run(load(plan, Explanation.step(plan)), columns);
        } else if (plan instanceof Plan.Values values) {
            return Streams.pick(Rows.of(values.rows()), values.columns(), columns);
        } else if (plan instanceof Plan.Scan leaf) {
            try {
                return Streams.pick(fetches.open(leaf, localStep), leaf.columns(), columns);
            } catch (Replan replan) {
                return rows(replacement(leaf, replan), columns, localStep);
            }
        } else if (plan instanceof Plan.Limit limit) {
            return Streams.limit(rows(limit.input(), columns, localStep), limit.offset(), limit.count());
        } else if (union != null) {
            return Streams.concat(union.branches().stream()
                    .<Supplier<Rows>>map(branch -> () ->
                            Streams.pick(rows(branch.plan(), branch.columns(), localStep), union.columns(), columns))
                    .toList());
        }
        RowSteps steps = new RowSteps(plan, columns);
        if (steps.needsDatabase()) {
            database.warmUp();
        }
        return steps.apply(
                rows(steps.input(), steps.inputColumns(), steps.needsDatabase() ? Explanation.step(plan) : localStep),
                workspace,
                casts);
    }

    /** Whether the plan's rows can pass through Java as they come. Files are better left to DuckDB whole. */
    static boolean streams(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return scan.table() instanceof Fetch;
        } else if (Unions.match(plan) != null) {
            return plan.inputs().stream().anyMatch(Executor::streams);
        }
        return plan instanceof Plan.Values
                || ((plan instanceof Plan.Limit || Plans.isRowByRow(plan))
                        && streams(plan.inputs().get(0)));
    }

    private Plan replacement(Plan.Scan leaf, Replan replan) {
        Demand demand =
                leaf.table() instanceof DocumentFetch documents ? documents.demand() : Demand.ofResult(leaf.columns());
        return preparation.push(preparation.optimize(replan.replacement(), leaf.columns()), leaf.columns(), demand);
    }

    /** The plan with everything that comes from a cluster loaded, several parts at a time. */
    Plan load(Plan plan, String localStep) {
        List<Supplier<Plan>> parts = new ArrayList<>();
        replaceRemoteParts(plan, part -> {
            parts.add(() -> loadPart(part, localStep));
            return part;
        });
        Iterator<Plan> loaded = Parallel.all(parts, PARALLEL_LOADS, activity).iterator();
        return replaceRemoteParts(plan, part -> loaded.next());
    }

    private Plan loadPart(Plan part, String localStep) {
        if (!(part instanceof Plan.Scan leaf)) {
            return workspace.store(part.outputs(), rows(part, part.outputs(), localStep));
        }
        try {
            return workspace.store(leaf.columns(), fetches.open(leaf, localStep));
        } catch (Replan replan) {
            // The replacement may have more columns, which could clash with those on the other side of a join.
            List<Assignment> same = leaf.columns().stream()
                    .map(column -> new Assignment(column, column.ref()))
                    .toList();
            return new Plan.Project(load(replacement(leaf, replan), localStep), same, false);
        }
    }

    /** A limit is loaded with the steps under it, so that it can stop them early. */
    private static Plan replaceRemoteParts(Plan node, UnaryOperator<Plan> replace) {
        boolean remote = node instanceof Plan.Scan scan
                ? scan.table() instanceof Fetch
                : node instanceof Plan.Limit
                        && streams(node)
                        && Plans.readsIndices(node)
                        && Plans.outerColumns(node).isEmpty();
        return remote ? replace.apply(node) : Plans.mapChildren(node, child -> replaceRemoteParts(child, replace));
    }
}
