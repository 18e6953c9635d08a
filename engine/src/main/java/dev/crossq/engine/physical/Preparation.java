package dev.crossq.engine.physical;

import dev.crossq.engine.IndexTrust;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.optimize.PruneColumns;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.Pushdown;
import dev.crossq.engine.pushdown.SplitScans;
import dev.crossq.engine.pushdown.fetch.Requirements;
import java.util.List;
import java.util.function.Predicate;

/** Takes a plan from what the user wrote to what runs where. */
public final class Preparation {
    private final Optimizer optimizer;
    private final Constants constants;
    private final Pushdown pushdown;
    private final StatementOptions options;

    /** @param assumes false if no fetch may rest on an assumption that its first answer has to confirm */
    public Preparation(Optimizer optimizer, Constants constants, StatementOptions options, boolean assumes) {
        this.options = options;
        this.optimizer = optimizer;
        this.constants = constants;
        this.pushdown = new Pushdown(options.pushdown(), assumes, optimizer);
    }

    public Plan optimize(Plan plan, List<Column> columns) {
        return optimizer.optimize(plan, columns);
    }

    /** Gives the clusters their share of an optimized plan. */
    public Plan push(Plan plan, List<Column> columns, Requirements required) {
        if (!Plans.readsIndices(plan)) {
            return plan;
        }
        // A cursor numbers the groups, so they must not change with what the indices map besides.
        Predicate<Column> exact =
                pushdown.assumes() && options.pushdown() ? SplitScans.examined(plan)::contains : column -> true;
        return PruneColumns.prune(pushdown.push(split(plan, columns, exact), required), columns);
    }

    /** An optimized plan over groups of indices that map all its columns alike, with its constants worked out. */
    public Plan split(Plan plan, List<Column> columns) {
        return split(plan, columns, column -> true);
    }

    private Plan split(Plan plan, List<Column> columns, Predicate<Column> exact) {
        SplitScans splitter = new SplitScans(constants::evaluate, options.trust() == IndexTrust.ALWAYS, exact);
        return optimize(splitter.split(constants.foldConditions(plan)), columns);
    }

    boolean pushesDown() {
        return options.pushdown();
    }
}
