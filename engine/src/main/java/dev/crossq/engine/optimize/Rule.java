package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Plan;
import java.util.Optional;

/** One rewrite of a node and what is just below it. */
interface Rule {
    /** The rewritten node, or empty if the rule has nothing to do. Repeating it must come to an end. */
    Optional<Plan> apply(Plan node);
}
