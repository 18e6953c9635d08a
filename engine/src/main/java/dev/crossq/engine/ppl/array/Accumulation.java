package dev.crossq.engine.ppl.array;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Members;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Options;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the body of {@code foreach} once for each element of an array, as a fold whose state holds the assigned fields. */
final class Accumulation {
    private static final Routine FOLD =
            Routine.sql("foreach", "coalesce(list_reduce(list_transform({0}, {1}), {2}, {3}), {3})");
    private static final int MOST_WIDENINGS = 8;
    private static final int ITEM = 0;
    private static final int INDEX = 1;
    private static final int FIELDS = 2;

    private final FieldCommand.Foreach foreach;
    private final Options options;
    private final Relation input;
    private final Analysis analysis;
    private final Map<String, Expr> initial = new LinkedHashMap<>();

    Accumulation(FieldCommand.Foreach foreach, Options options, Relation input, Analysis analysis) {
        this.options = options;
        this.foreach = foreach;
        this.input = input;
        this.analysis = analysis;
        foreach.body()
                .forEach(assignment -> initial.put(
                        assignment.field().path(), new Operands(input.scope(), analysis).field(assignment.field())));
    }

    Relation over(Expr array) {
        Type itemType = ((Type.Array) array.type()).element();
        // A field that starts as an integer may have doubles added, so its type is widened until a round keeps it.
        for (int widenings = 0; widenings < MOST_WIDENINGS; widenings++) {
            Expr start = state(Exprs.nullOf(itemType), Exprs.literal(0), initial.values());
            Column before = Column.of("state", start.type());
            Column step = Column.of("step", start.type());
            Map<String, Expr> after = round(before, step);
            after.replaceAll((name, value) -> {
                Expr first = Objects.requireNonNull(initial.get(name));
                List<Expr> both = analysis.typing().unify(List.of(first, value));
                initial.put(name, both.get(0));
                return both.get(1);
            });
            Expr next = state(slot(step, ITEM), slot(step, INDEX), after.values());
            if (next.type().equals(start.type())) {
                Column item = Column.of("item", itemType);
                Column position = Column.of("position", Scalar.LONG);
                Expr steps = state(
                        item.ref(),
                        analysis.arithmetic().subtract(position.ref(), Exprs.literal(1)),
                        initial.values().stream()
                                .map(value -> Exprs.nullOf(value.type()))
                                .toList());
                Assignment end = Assignment.of(
                        "foreach",
                        FOLD.call(
                                start.type(),
                                array,
                                new Expr.Lambda(List.of(item, position), steps),
                                new Expr.Lambda(List.of(before, step), next),
                                start));
                return input.with(Plan.Project.adding(input.plan(), List.of(end)))
                        .set(fields(end.column()));
            }
        }
        throw QueryException.invalid("a field that foreach assigns changes its type with every element");
    }

    private Map<String, Expr> round(Column before, Column step) {
        Template template = new Template(options, analysis);
        template.bindValue("item", "itemstr", slot(step, ITEM));
        template.bindValue("iter", "iterstr", slot(step, INDEX));
        Map<String, Expr> fields = fields(before);
        for (FieldCommand.Assignment assignment : foreach.body()) {
            Expr value = template.analyze(assignment.value(), input.scope(), fields);
            if (Exprs.hasSubquery(value)) {
                throw QueryException.invalid(
                        assignment.value().span(), "a subquery cannot be repeated for each element");
            }
            fields.put(assignment.field().path(), value);
        }
        return fields;
    }

    private Map<String, Expr> fields(Column state) {
        Map<String, Expr> fields = new LinkedHashMap<>();
        initial.keySet().forEach(name -> fields.put(name, slot(state, FIELDS + fields.size())));
        return fields;
    }

    /** DuckDB folds elements of the state's own type, so one struct serves as both. */
    private static Expr state(Expr item, Expr index, Collection<Expr> fields) {
        List<Expr> slots =
                Stream.concat(Stream.of(item, index), fields.stream()).toList();
        List<Type.Member> members = IntStream.range(0, slots.size())
                .mapToObj(i -> new Type.Member("s" + i, slots.get(i).type()))
                .toList();
        String template = IntStream.range(0, slots.size())
                .mapToObj(i -> "s" + i + " := {" + i + "}")
                .collect(Collectors.joining(", ", "struct_pack(", ")"));
        return new Expr.Call(Routine.sql("foreach_state", template), slots, new Type.Struct(members));
    }

    private Expr slot(Column state, int index) {
        return Objects.requireNonNull(
                Members.at(state.ref(), "s" + index, analysis.typing().conversions()));
    }
}
