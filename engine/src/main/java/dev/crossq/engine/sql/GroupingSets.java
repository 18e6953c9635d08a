package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The groups of one SELECT, which with ROLLUP and its kin are made once for each set of keys. */
final class GroupingSets {
    private static final int MOST_BITS = 62;

    private final Aggregation aggregation;
    private final List<Set<Column>> sets;
    private final Column number = Column.of("grouping set", Scalar.LONG);

    /** {@code keys} has the column of each key of the SELECT. */
    GroupingSets(Select select, Aggregation aggregation, List<Column> keys) {
        this.aggregation = aggregation;
        this.sets = select.groupingSets().stream()
                .map(set -> set.stream().map(keys::get).collect(Collectors.toSet()))
                .toList();
    }

    /** Whether anything asks for a grouping. */
    boolean groups() {
        return !sets.isEmpty() || !aggregation.isEmpty();
    }

    boolean hasSubtotals() {
        return sets.size() > 1;
    }

    Plan plan(Plan rows) {
        return hasSubtotals() ? aggregation.plan(rows, sets, number) : aggregation.plan(rows);
    }

    /** Columns that tell all the groups apart. */
    List<Column> order() {
        return Stream.concat(
                        aggregation.keyColumns().stream(), Stream.of(number).filter(unused -> hasSubtotals()))
                .toList();
    }

    /** A bit for each key, set in the rows that are not grouped by it. */
    Expr grouping(List<Expr> keys) {
        List<Column> columns = new ArrayList<>();
        for (Expr key : keys) {
            if (!(aggregation.grouped(key) instanceof Expr.Ref ref)
                    || !aggregation.keyColumns().contains(ref.column())
                    || keys.size() > MOST_BITS) {
                throw QueryException.invalid("GROUPING takes up to " + MOST_BITS + " keys of GROUP BY");
            }
            columns.add(ref.column());
        }
        List<Expr.When> branches = new ArrayList<>();
        for (Set<Column> set : sets) {
            long bits = 0;
            for (Column column : columns) {
                bits = bits * 2 + (set.contains(column) ? 0 : 1);
            }
            branches.add(new Expr.When(
                    new Expr.Compare(Comparison.EQUAL, number.ref(), Exprs.literal(branches.size())),
                    Exprs.literal(bits)));
        }
        return hasSubtotals() ? new Expr.Case(branches, Exprs.literal(0)) : Exprs.literal(0);
    }
}
