package dev.crossq.engine.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each rule, once where it fires and once where it must not. A plan is written from the top down. */
class OptimizerTest {
    private final Column a = Column.of("a", Scalar.LONG);
    private final Column b = Column.of("b", Scalar.LONG);
    private final Plan left = values(a);
    private final Plan right = values(b);

    private static Plan values(Column column) {
        return new Plan.Values(List.of(column), Collections.nCopies(100, new Object[] {1L}));
    }

    private static Expr positive(Column column) {
        return new Expr.Compare(Comparison.GREATER, column.ref(), Exprs.literal(0L));
    }

    private static Plan sorted(Plan input, Column key) {
        return new Plan.Sort(input, List.of(SortKey.of(key.ref(), false)));
    }

    private static Plan counted(Plan input, Routine routine, Expr... arguments) {
        return new Plan.Aggregate(
                input, List.of(), List.of(AggregateCall.of("n", Scalar.LONG, routine, arguments)), false);
    }

    private Plan joined(Plan.JoinKind kind) {
        return new Plan.Join(kind, left, right, new Expr.Compare(Comparison.EQUAL, a.ref(), b.ref()));
    }

    private static Plan optimize(Plan plan) {
        return new Optimizer(new Conversions(ZoneOffset.UTC, Instant.EPOCH)).optimize(plan, plan.outputs());
    }

    private static String shape(Plan plan) {
        return describe(optimize(plan));
    }

    private static String describe(Plan node) {
        String name = node instanceof Plan.Join join
                ? join.kind().name()
                : node.getClass().getSimpleName();
        return node.inputs().isEmpty()
                ? name
                : node.inputs().stream()
                        .map(OptimizerTest::describe)
                        .collect(Collectors.joining(", ", name + "(", ")"));
    }

    @Test
    void aFilterPassesASortButNotALimit() {
        assertThat(shape(new Plan.Filter(sorted(left, a), positive(a)))).isEqualTo("Sort(Filter(Values))");
        assertThat(shape(new Plan.Filter(new Plan.Limit(left, 0, 5), positive(a))))
                .isEqualTo("Filter(Limit(Values))");
    }

    @Test
    void aFilterPassesAProjectionUnlessThatIsRandom() {
        Assignment copy = Assignment.of("copy", a.ref());
        Assignment random = Assignment.of(
                "random",
                Routine.sql("random", "random()", Routine.Trait.VOLATILE).call(Scalar.LONG));
        assertThat(shape(new Plan.Filter(Plan.Project.adding(left, List.of(copy)), positive(copy.column()))))
                .isEqualTo("Project(Filter(Values))");
        assertThat(shape(new Plan.Filter(Plan.Project.adding(left, List.of(random)), positive(random.column()))))
                .isEqualTo("Filter(Project(Values))");
    }

    @Test
    void aFilterThatRejectsNullsMakesAnOuterJoinInner() {
        assertThat(shape(new Plan.Filter(joined(Plan.JoinKind.LEFT), positive(b))))
                .isEqualTo("INNER(Values, Filter(Values))");
        assertThat(shape(new Plan.Filter(joined(Plan.JoinKind.LEFT), new Expr.IsNull(b.ref()))))
                .isEqualTo("Filter(LEFT(Values, Values))");
    }

    @Test
    void aJoinConditionNeverFiltersTheSideThatIsKept() {
        assertThat(shape(new Plan.Join(Plan.JoinKind.SEMI, left, right, positive(a))))
                .isEqualTo("SEMI(Filter(Values), Values)");
        assertThat(shape(new Plan.Join(Plan.JoinKind.ANTI, left, right, positive(a))))
                .isEqualTo("ANTI(Values, Values)");
    }

    @Test
    void aLimitIsCopiedIntoALookupButNotIntoAnInnerJoin() {
        assertThat(shape(new Plan.Limit(joined(Plan.JoinKind.LEFT), 0, 5)))
                .isEqualTo("Limit(LEFT(Limit(Values), Values))");
        assertThat(shape(new Plan.Limit(joined(Plan.JoinKind.INNER), 0, 5))).isEqualTo("Limit(INNER(Values, Values))");
    }

    @Test
    void aSortedLimitIsCopiedIntoEachBranchThatHasMoreRows() {
        Plan union = sorted(Unions.of(List.of(left, left), List.of(a)), a);
        assertThat(shape(new Plan.Limit(union, 0, 5)))
                .isEqualTo("Limit(Sort(SetOperation(Limit(Sort(Values)), Limit(Sort(Values)))))");
        assertThat(shape(new Plan.Limit(union, 0, 500))).isEqualTo("Limit(Sort(SetOperation(Values, Values)))");
    }

    @Test
    void limitsAddUp() {
        assertThat(optimize(new Plan.Limit(new Plan.Limit(left, 2, 10), 7, 5))).isEqualTo(new Plan.Limit(left, 9, 3));
    }

    @Test
    void aSortIsDroppedOnlyIfTheGroupingIgnoresOrder() {
        assertThat(shape(counted(sorted(left, a), Routines.COUNT))).isEqualTo("Aggregate(Values)");
        assertThat(shape(counted(sorted(left, a), Routine.sql("first", "first({0})", Routine.Trait.ORDERED), a.ref())))
                .isEqualTo("Aggregate(Sort(Values))");
    }

    @Test
    void dedupBecomesAGroupingOnlyIfJustItsKeysAreUsed() {
        AggregateCall number = AggregateCall.of("number", Scalar.LONG, Routines.ROW_NUMBER);
        Plan dedup = new Plan.Filter(
                new Plan.Window(
                        joined(Plan.JoinKind.INNER), WindowSpec.partitionedBy(List.of(a.ref())), List.of(number)),
                new Expr.Compare(Comparison.LESS_OR_EQUAL, number.column().ref(), Exprs.literal(1L)));
        assertThat(shape(counted(dedup, Routines.MAX, a.ref()))).startsWith("Aggregate(Aggregate(");
        assertThat(shape(counted(dedup, Routines.MAX, b.ref()))).startsWith("Aggregate(Filter(Window(");
    }

    @Test
    void aGroupingOfNoRowsStillGivesItsOneRow() {
        Plan none = new Plan.Filter(left, Exprs.FALSE);
        assertThat(shape(sorted(none, a))).isEqualTo("Values");
        assertThat(shape(counted(none, Routines.COUNT))).isEqualTo("Aggregate(Values)");
    }

    @Test
    void aLenientCastVanishesInTheBranchThatHasTheType() {
        Column text = Column.of("text", Scalar.TEXT);
        Plan numbers = Plan.Project.adding(left, List.of(new Assignment(text, Exprs.widen(a.ref(), Scalar.TEXT))));
        Plan union = Unions.of(
                List.of(numbers, new Plan.Values(List.of(text), Collections.singletonList(new Object[] {"7"}))),
                List.of(text));
        Plan cast = optimize(Plan.Project.adding(
                union, List.of(Assignment.of("n", new Expr.Cast(text.ref(), Scalar.LONG, Expr.OnFailure.WARN)))));
        assertThat(cast.inputs())
                .map(branch -> Plans.nodes(branch).stream()
                        .flatMap(node -> node.expressions().stream())
                        .anyMatch(Exprs::isVolatile))
                .containsExactly(false, true);
    }

    @Test
    void aChainOfDoublingsIsNotWrittenOut() {
        Plan plan = left;
        Column last = a;
        for (int i = 0; i < 60; i++) {
            Assignment twice =
                    Assignment.of("twice", Routine.sql("+", "{0} + {1}").call(Scalar.LONG, last.ref(), last.ref()));
            plan = Plan.Project.adding(plan, List.of(twice));
            last = twice.column();
        }
        assertThat(shape(new Plan.Filter(plan, positive(last)))).contains("Filter(Project(");
    }
}
