package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts relations on top of each other, converting each column to its branches' common type. */
public final class SetOperations {
    private SetOperations() {}

    /** Matches visible fields by position, taking the names of the first branch. */
    public static Relation byPosition(Plan.SetKind kind, List<Relation> branches, Typing typing) {
        List<String> names = branches.get(0).scope().names();
        for (Relation branch : branches) {
            if (branch.scope().names().size() != names.size()) {
                throw QueryException.invalid("the queries give " + names.size() + " and "
                        + branch.scope().names().size() + " columns, but must give equally many");
            }
        }
        return combine(
                kind,
                branches,
                names,
                branches.stream()
                        .map(branch -> branch.scope().columns().stream()
                                .map(Column::ref)
                                .toList())
                        .toList(),
                typing);
    }

    /** Appends the branches, matching visible fields by name; a field is null in the branches that lack it. */
    public static Relation unionByName(List<Relation> branches, Typing typing) {
        List<String> names = branches.stream()
                .flatMap(branch -> branch.scope().names().stream())
                .distinct()
                .toList();
        List<List<Expr>> values = new ArrayList<>();
        for (Relation branch : branches) {
            Map<String, Expr> byName = new HashMap<>();
            branch.scope().visible().forEach(field -> byName.putIfAbsent(field.name(), field.ref()));
            values.add(names.stream()
                    .map(name -> byName.getOrDefault(name, Exprs.nullOf(Scalar.NULL)))
                    .toList());
        }
        return combine(Plan.SetKind.UNION_ALL, branches, names, values, typing);
    }

    private static Relation combine(
            Plan.SetKind kind, List<Relation> branches, List<String> names, List<List<Expr>> values, Typing typing) {
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> Column.of(
                        names.get(i),
                        typing.commonType(values.stream().map(row -> row.get(i)).toList())))
                .toList();
        List<Plan.Branch> inputs = new ArrayList<>();
        for (int b = 0; b < branches.size(); b++) {
            List<Expr> row = values.get(b);
            Relation converted = branches.get(b)
                    .select(
                            names,
                            IntStream.range(0, names.size())
                                    .mapToObj(i -> typing.beside(
                                            row.get(i), columns.get(i).type()))
                                    .toList());
            inputs.add(new Plan.Branch(converted.plan(), converted.scope().columns()));
        }
        return new Relation(
                new Plan.SetOperation(kind, inputs, columns),
                Scope.of(columns, branches.get(0).scope().outer()));
    }
}
