package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes a set operation. A column holds arrays if it does in any branch. */
final class SetWriter {
    private final PlanWriter plans;
    private final Plan.SetOperation operation;
    private final List<SqlRelation> branches;
    private final Set<Column> multi;
    private final boolean appends;

    SetWriter(PlanWriter plans, Plan.SetOperation operation, Set<Column> outer) {
        this.plans = plans;
        this.operation = operation;
        this.branches = operation.branches().stream()
                .map(branch -> plans.write(branch.plan(), outer))
                .toList();
        this.multi = new HashSet<>(outer);
        this.appends = operation.kind() == Plan.SetKind.UNION_ALL;
        for (int b = 0; b < branches.size(); b++) {
            for (int i = 0; i < operation.columns().size(); i++) {
                if (branches.get(b)
                        .multi()
                        .contains(operation.branches().get(b).columns().get(i))) {
                    multi.add(operation.columns().get(i));
                }
            }
        }
    }

    SqlRelation write() {
        String number = plans.newName("o");
        List<SqlRelation.Key> order = new ArrayList<>();
        List<List<SqlRelation.Key>> ranks = new ArrayList<>();
        List<String> selects = new ArrayList<>();
        for (int b = 0; b < branches.size(); b++) {
            List<String> values = values(b);
            if (appends) {
                values.add(b + " AS " + number);
                addOrder(branches.get(b).order(), ranks, values);
            }
            selects.add("(" + plans.selectList(values) + branches.get(b).from() + ")");
        }
        if (appends) {
            order.add(SqlRelation.Key.ascending(number));
            ranks.forEach(order::addAll);
            return new SqlRelation(
                    String.join(" UNION ALL BY NAME ", selects),
                    multi,
                    order,
                    branches.stream().allMatch(SqlRelation::inOrder));
        }
        String sql = String.join(" " + operation.kind().name().replace('_', ' ') + " ", selects);
        order.addAll(operation.columns().stream()
                .map(column -> new SqlRelation.Key(plans.newName("o"), "NULLS FIRST"))
                .toList());
        return new SqlRelation(sql, multi, order, false)
                .adding(IntStream.range(0, order.size())
                        .mapToObj(i -> SqlText.name(operation.columns().get(i)) + " AS "
                                + order.get(i).column())
                        .toList());
    }

    /**
     * Carries a branch's order. {@code ranks} has the columns for the first key of any branch, for the second and so on.
     * Branches share the one for row positions that leads each rank, or a union would be as wide as it is long.
     */
    private void addOrder(List<SqlRelation.Key> keys, List<List<SqlRelation.Key>> ranks, List<String> values) {
        for (int i = 0; i < keys.size(); i++) {
            if (i == ranks.size()) {
                ranks.add(new ArrayList<>());
            }
            List<SqlRelation.Key> rank = ranks.get(i);
            SqlRelation.Key key = keys.get(i);
            if (!key.isPosition()) {
                rank.add(key);
                values.add(key.column());
                continue;
            }
            if (rank.isEmpty() || !rank.get(0).isPosition()) {
                rank.add(0, SqlRelation.Key.ascending(plans.newName("o")));
            }
            values.add(key.column() + " AS " + rank.get(0).column());
        }
    }

    private List<String> values(int branch) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < operation.columns().size(); i++) {
            Column output = operation.columns().get(i);
            ExprWriter.Value value = plans.expressions(branches.get(branch))
                    .write(operation.branches().get(branch).columns().get(i).ref());
            String sql = !multi.contains(output)
                    ? value.sql()
                    : appends ? value.asMulti() : Multi.ofList(Multi.compared(value.asMulti(), output.type()));
            values.add(sql + " AS " + SqlText.name(output));
        }
        return values;
    }
}
