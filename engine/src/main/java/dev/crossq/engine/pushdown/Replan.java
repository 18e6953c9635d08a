package dev.crossq.engine.pushdown;

import dev.crossq.engine.plan.Plan;

/** A fetch found that what it assumed is not so. It has given no rows, and another plan gives the right ones. */
public final class Replan extends RuntimeException {
    private final Plan replacement;

    Replan(Plan replacement) {
        super(null, null, false, false);
        this.replacement = replacement;
    }

    /** Not yet optimized or pushed down. */
    public Plan replacement() {
        return replacement;
    }
}
