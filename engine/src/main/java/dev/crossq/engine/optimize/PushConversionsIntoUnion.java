package dev.crossq.engine.optimize;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Moves a projection with a lenient cast into each branch of a union. The cast then vanishes where the field already
 * has the type, so those indices keep their pushdown.
 */
final class PushConversionsIntoUnion implements Rule {
    @Override
    public Optional<Plan> apply(Plan node) {
        if (!(node instanceof Plan.Project project)
                || !project.keepsInput()
                || project.expressions().stream().noneMatch(Exprs::isVolatile)
                || project.expressions().stream().anyMatch(Exprs::hasSubquery)) {
            return Optional.empty();
        }
        if (project.input() instanceof Plan.Sort sort && Unions.match(sort.input()) != null) {
            return apply(project.mapInputs(unused -> sort.input())).map(pushed -> new Plan.Sort(pushed, sort.keys()));
        }
        Plan.SetOperation union = Unions.match(project.input());
        if (union == null) {
            return project.input() instanceof Plan.Project inner ? inline(project, inner) : Optional.empty();
        }
        List<Plan.Branch> branches = new ArrayList<>();
        for (Plan.Branch branch : union.branches()) {
            UnaryOperator<Expr> rewrite = Unions.into(union, branch);
            List<Assignment> assignments = project.assignments().stream()
                    .map(assignment -> assignment.map(rewrite))
                    .toList();
            branches.add(new Plan.Branch(
                    Plan.Project.adding(branch.plan(), assignments),
                    Stream.concat(branch.columns().stream(), project.defined().stream())
                            .toList()));
        }
        return Optional.of(new Plan.SetOperation(union.kind(), branches, project.outputs()));
    }

    /** Goes below a plain projection, taking in what it says about each field. */
    private static Optional<Plan> inline(Plan.Project project, Plan.Project inner) {
        List<Assignment> assignments = new ArrayList<>();
        for (Assignment assignment : project.assignments()) {
            Expr below = Inlining.below(inner, assignment.value());
            if (below == null) {
                return Optional.empty();
            }
            assignments.add(new Assignment(assignment.column(), below));
        }
        if (!inner.keepsInput() || inner.expressions().stream().anyMatch(Exprs::isVolatile)) {
            return assignments.equals(project.assignments())
                    ? Optional.empty()
                    : Optional.of(merged(inner, assignments));
        }
        return Optional.of(
                new Plan.Project(Plan.Project.adding(inner.input(), assignments), inner.assignments(), true));
    }

    private static Plan merged(Plan.Project inner, List<Assignment> more) {
        return new Plan.Project(
                inner.input(),
                Stream.concat(inner.assignments().stream(), more.stream()).toList(),
                inner.keepsInput());
    }
}
