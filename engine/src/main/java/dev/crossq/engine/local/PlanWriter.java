package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Writes a plan as one SQL query, a nested SELECT for each node. Columns are named by their ids. */
public final class PlanWriter {
    /**
     * A whole query, with the columns x0, x1, ….
     *
     * @param multi the positions of the columns that hold arrays although their type is not an Array. Each is a struct
     *     with the list {@code items} and the boolean {@code bare}.
     */
    public record Select(String sql, List<Type> types, BitSet multi) {}

    private final Workspace workspace;
    private final LocalQuery query;
    private final Casts casts;
    private final Set<Expr> insideLambdas = Collections.newSetFromMap(new IdentityHashMap<>());
    private final FilterBarriers barriers = new FilterBarriers();
    private int names;

    PlanWriter(Workspace workspace, LocalQuery query, Casts casts) {
        this.workspace = workspace;
        this.query = query;
        this.casts = casts;
    }

    Workspace workspace() {
        return workspace;
    }

    LocalQuery query() {
        return query;
    }

    Casts casts() {
        return casts;
    }

    FilterBarriers barriers() {
        return barriers;
    }

    String newName(String prefix) {
        return prefix + ++names;
    }

    boolean allowsSubqueries(Expr expr) {
        return !insideLambdas.contains(expr);
    }

    ExprWriter expressions(SqlRelation input) {
        return new ExprWriter(this, input.multi(), false);
    }

    Select select(Plan plan, List<Column> columns) {
        SqlRelation rows = write(plan, Set.of());
        BitSet multi = new BitSet();
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
            multi.set(values.size(), rows.multi().contains(column));
            values.add(SqlText.name(column) + " AS x" + values.size());
        }
        return new Select(
                selectList(values) + rows.from() + rows.ensureOrder(),
                columns.stream().map(Column::type).toList(),
                multi);
    }

    String selectList(List<String> values) {
        return "SELECT " + (values.isEmpty() ? "1 AS " + newName("u") : String.join(", ", values));
    }

    SqlRelation write(Plan plan, Set<Column> outer) {
        return NodeWriter.write(this, plan, outer, Plan.Limit.ALL);
    }

    /** Notes the parts of a node's expressions that stand inside a lambda, where SQL allows no subquery. */
    void noteLambdas(Plan node) {
        node.expressions().forEach(expr -> noteLambdas(expr, false));
    }

    private void noteLambdas(Expr expr, boolean inside) {
        if (inside) {
            insideLambdas.add(expr);
        }
        expr.operands().forEach(operand -> noteLambdas(operand, inside || expr instanceof Expr.Lambda));
    }

    SqlRelation join(Plan.Join join, SqlRelation left, SqlRelation right) {
        return new JoinWriter(this, join, left, right).write();
    }
}
