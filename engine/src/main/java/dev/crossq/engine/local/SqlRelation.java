package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.SortKey;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A SELECT for a plan. Sorting is put off until something needs the order, which DuckDB would drop in a subquery.
 *
 * @param multi the columns, of this query and of those around it, that are of {@link Multi#type}
 * @param order columns of the SELECT that give the plan's order
 * @param inOrder whether the rows come in that order unasked
 */
record SqlRelation(String sql, Set<Column> multi, List<Key> order, boolean inOrder) {
    record Key(String column, String direction) {
        private static final String POSITION = "NULLS LAST";

        /** For a column of whole numbers that count rows. */
        static Key ascending(String column) {
            return new Key(column, POSITION);
        }

        boolean isPosition() {
            return direction.equals(POSITION);
        }

        static Key of(String sql, SortKey key) {
            return new Key(
                    sql, (key.descending() ? "DESC" : "ASC") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
        }
    }

    static String orderBy(List<Key> keys) {
        return keys.isEmpty()
                ? ""
                : keys.stream()
                        .map(key -> key.column() + " " + key.direction())
                        .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    /** The clause, if any, that makes the rows come in order. */
    String ensureOrder() {
        return inOrder ? "" : orderBy(order);
    }

    String from() {
        return " FROM (" + sql + ")";
    }

    /** The same rows with more columns, each written as {@code value AS name}. */
    SqlRelation adding(List<String> columns) {
        return columns.isEmpty()
                ? this
                : new SqlRelation("SELECT *, " + String.join(", ", columns) + from(), multi, order, inOrder);
    }

    /** Those of the rows that clauses such as WHERE or LIMIT keep. */
    SqlRelation followedBy(String clauses) {
        return new SqlRelation("SELECT *" + from() + clauses, multi, order, inOrder);
    }

    /** The same rows. DuckDB moves no condition below an OFFSET. */
    SqlRelation closedToFilters() {
        return followedBy(" OFFSET 0");
    }

    SqlRelation withOrder(List<Key> keys, boolean already) {
        return new SqlRelation(sql, multi, keys, already);
    }
}
