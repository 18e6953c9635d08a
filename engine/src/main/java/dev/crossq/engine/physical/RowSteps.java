package dev.crossq.engine.physical;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Filters, projections and unnestings in a row.
 *
 * @param steps lowest first
 * @param input the plan under them
 */
public record RowSteps(List<Plan> steps, Plan input) {
    /** The steps at the top of a plan, of which there may be none. */
    static RowSteps of(Plan top) {
        List<Plan> steps = new ArrayList<>();
        Plan node = top;
        for (; Plans.isRowByRow(node); node = node.inputs().get(0)) {
            steps.add(
                    node instanceof Plan.Project project
                            ? new Plan.Project(
                                    project.input(),
                                    project.assignments().stream()
                                            .filter(assignment -> !assignment
                                                    .value()
                                                    .equals(assignment.column().ref()))
                                            .toList(),
                                    true)
                            : node);
        }
        Collections.reverse(steps);
        return new RowSteps(steps, node);
    }

    public Set<Column> computed() {
        return steps.stream().flatMap(step -> step.defined().stream()).collect(Collectors.toSet());
    }

    /** The columns of the input that the steps look at. */
    public List<Column> used() {
        Set<Column> used = Exprs.columns(
                steps.stream().flatMap(step -> step.expressions().stream()).toList());
        used.removeAll(computed());
        return List.copyOf(used);
    }

    /** What the input must give for the steps to give these columns: first those that they look at. */
    List<Column> inputFor(Collection<Column> columns) {
        Set<Column> computed = computed();
        return Stream.concat(used().stream(), columns.stream().filter(column -> !computed.contains(column)))
                .distinct()
                .toList();
    }

    /** Steps that merely copy, cast or add constants stay in Java. */
    public boolean needsDatabase() {
        return !steps.stream()
                .allMatch(step -> step instanceof Plan.Project
                        && step.expressions().stream().allMatch(RowSteps::isPlain));
    }

    private static boolean isPlain(Expr expr) {
        return expr instanceof Expr.Ref
                || expr instanceof Expr.Literal
                || (expr instanceof Expr.Cast cast
                        && !(cast.operand().type() instanceof Type.Array)
                        && isPlain(cast.operand()));
    }

    /** The same steps over other rows. */
    public Plan over(Plan rows) {
        Plan plan = rows;
        for (Plan step : steps) {
            Plan below = plan;
            plan = step.mapInputs(unused -> below);
        }
        return plan;
    }
}
