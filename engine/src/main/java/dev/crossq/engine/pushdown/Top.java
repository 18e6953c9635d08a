package dev.crossq.engine.pushdown;

import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sort and the limit, if any, at the top of a plan, and what is under them. */
record Top(Plan input, List<SortKey> sort, Plan.@Nullable Limit limit) {
    static Top of(Plan node) {
        Plan.Limit limit = node instanceof Plan.Limit given ? given : null;
        Plan below = limit == null ? node : limit.input();
        return below instanceof Plan.Sort sort
                ? new Top(sort.input(), sort.keys(), limit)
                : new Top(below, List.of(), limit);
    }

    /** How many of the sorted rows are looked at. */
    long end() {
        return limit == null ? Plan.Limit.ALL : limit.end();
    }

    Plan over(Plan rows) {
        return limitOver(sort.isEmpty() ? rows : new Plan.Sort(rows, sort));
    }

    Plan limitOver(Plan sorted) {
        return limit == null ? sorted : limit.mapInputs(unused -> sorted);
    }
}
