package dev.crossq.engine.physical.shortcut;

import dev.crossq.engine.plan.Plan;
import org.jspecify.annotations.Nullable;

/** A quicker way to a step's rows, found by asking a cluster something small first. */
interface Shortcut {
    /** A plan with the same rows that reads less; null if the node is not of its kind, or nothing is gained. */
    @Nullable
    Plan apply(Plan node);
}
