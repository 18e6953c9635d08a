package dev.crossq.engine.plan;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Some rows on their way from one step to the next. It reads as a list of rows, none of which may be changed. */
public final class Batch extends AbstractList<@Nullable Object[]> implements RandomAccess {
    public static final Batch EMPTY = new Batch(List.of());

    private final List<@Nullable Object[]> rows;
    private final BitSet searched = new BitSet();
    private final BitSet withArrays = new BitSet();

    private Batch(List<@Nullable Object[]> rows) {
        this.rows = rows;
    }

    public static Batch of(List<@Nullable Object[]> rows) {
        return rows instanceof Batch batch ? batch : new Batch(rows);
    }

    @Override
    public @Nullable Object[] get(int row) {
        return rows.get(row);
    }

    @Override
    public int size() {
        return rows.size();
    }

    /** Whether some row has an array in this column. No mapping tells, so each column is searched when it is first asked about. */
    public synchronized boolean holdsArrays(int column) {
        if (!searched.get(column)) {
            searched.set(column);
            for (@Nullable Object[] row : rows) {
                Object value = row[column];
                // Testing for a class is far quicker than failing to find an interface.
                if (value != null
                        && !(value instanceof String)
                        && !(value instanceof Number)
                        && value instanceof List<?>) {
                    withArrays.set(column);
                    break;
                }
            }
        }
        return withArrays.get(column);
    }

    /** The columns at these positions, in this order. */
    public Batch select(int[] columns) {
        List<@Nullable Object[]> picked = new ArrayList<>(rows.size());
        for (@Nullable Object[] row : rows) {
            @Nullable Object[] values = new Object[columns.length];
            for (int i = 0; i < columns.length; i++) {
                values[i] = row[columns[i]];
            }
            picked.add(values);
        }
        return new Batch(picked);
    }

    @Override
    public Batch subList(int from, int to) {
        return new Batch(rows.subList(from, to));
    }
}
