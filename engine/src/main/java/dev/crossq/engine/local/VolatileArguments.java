package dev.crossq.engine.local;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Computes an aggregate's volatile arguments in a step of their own, since its SQL may name an argument twice. */
final class VolatileArguments {
    private VolatileArguments() {}

    /** The grouping or window over such a step; any other plan as it is. */
    static Plan computedOnce(Plan node) {
        if (!(node instanceof Plan.Aggregate || node instanceof Plan.Window)) {
            return node;
        }
        List<Assignment> computed = new ArrayList<>();
        Plan plain = node.mapExpressions(expr -> {
            if (!Exprs.isVolatile(expr)) {
                return expr;
            }
            Assignment once = Assignment.of(ExprText.subject(expr), expr);
            computed.add(once);
            return once.column().ref();
        });
        return computed.isEmpty() ? node : plain.mapInputs(input -> Plan.Project.adding(input, computed));
    }
}
