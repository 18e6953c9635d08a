package dev.crossq.engine.local;

import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keeps DuckDB's planning linear. It moves a filter below a projection by writing the projection into it, so that a
 * chain such as {@code s = if(s = 'a', 'b', s)} doubles the filter at each step. This works out how long a column would
 * become, and past a limit ends the projection with {@code OFFSET 0}, which no filter passes.
 */
final class FilterBarriers {
    private static final Pattern COLUMN = Pattern.compile("\\bc\\d+\\b");
    private static final long MOST_COPIED = 10_000;
    private static final long PER_OPERATION = 20;

    /** By name, the characters that writing a column out would add. */
    private final Map<String, Long> lengths = new HashMap<>();

    /** Notes a column's SQL, and tells whether it needs a barrier above it. */
    boolean define(Column column, String sql) {
        long copied = COLUMN.matcher(sql)
                .results()
                .mapToLong(name -> lengths.getOrDefault(name.group(), 0L))
                .sum();
        lengths.put(SqlText.name(column), copied > MOST_COPIED ? 0 : copied + sql.length());
        return copied > MOST_COPIED;
    }

    /** The rows of a union or a grouping, through which a filter also goes.  */
    SqlRelation above(Plan node, SqlRelation rows) {
        List<Expr> values = node instanceof Plan.SetOperation union
                ? union.branches().stream()
                        .flatMap(branch -> branch.columns().stream())
                        .map(Column::ref)
                        .toList()
                : ((Plan.Aggregate) node).keys().stream().map(Assignment::value).toList();
        long longest = values.stream().mapToLong(this::length).max().orElse(0);
        node.outputs().forEach(column -> lengths.put(SqlText.name(column), longest > MOST_COPIED ? 0 : longest));
        return longest > MOST_COPIED ? rows.closedToFilters() : rows;
    }

    private long length(Expr expr) {
        return expr instanceof Expr.Ref ref
                ? lengths.getOrDefault(SqlText.name(ref.column()), 0L)
                : PER_OPERATION
                        + expr.operands().stream().mapToLong(this::length).sum();
    }
}
