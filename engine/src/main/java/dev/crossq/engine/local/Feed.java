package dev.crossq.engine.local;

import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.jspecify.annotations.Nullable;

/**
 * A batch of rows on its way into DuckDB, as the columns {@code ordinal}, {@code arrays} and {@code v0}, {@code v1}, ….
 * No mapping says which fields hold arrays, so a row's arrays travel together as JSON, beside its plain values.
 */
final class Feed {
    private static final Wire NUMBER = Wire.of(Scalar.LONG);
    private static final Wire TEXT = Wire.of(Scalar.KEYWORD);

    private final List<Type> types;
    private final List<Wire> wires;
    private volatile Batch rows;
    private final long firstOrdinal;
    private final BitSet withArrays = new BitSet();
    private final Consumer<RuntimeException> failures;

    Feed(List<Column> columns, List<@Nullable Object[]> rows, long firstOrdinal, Consumer<RuntimeException> failures) {
        this.types = columns.stream().map(Column::type).toList();
        this.wires = types.stream().map(Wire::of).toList();
        this.rows = Batch.of(rows);
        this.firstOrdinal = firstOrdinal;
        this.failures = failures;
        arraysIn(this.rows).forEach(withArrays::set);
    }

    private IntStream arraysIn(Batch batch) {
        return IntStream.range(0, types.size())
                .filter(i -> !(types.get(i) instanceof Type.Array) && batch.holdsArrays(i));
    }

    /** Has the query's next run read other rows; false if they hold arrays where its SQL expects none. */
    boolean refill(Batch batch) {
        rows = batch;
        return arraysIn(batch).allMatch(withArrays::get);
    }

    /** The positions of the columns in which some row holds an array. */
    BitSet withArrays() {
        return withArrays;
    }

    /** SQL for the column at {@code index} of a feed, or of a table filled from feeds. */
    static String value(int index, Type type, boolean withArrays) {
        String plain = Wire.of(type).decode("v" + index);
        if (!withArrays) {
            return plain;
        }
        String list = Wire.of(new Type.Array(type)).decode("json_extract_string(arrays, '$.v" + index + "')");
        return "CASE WHEN v" + index + " IS NULL THEN " + Multi.ofList(list, "false") + " ELSE {'items': [" + plain
                + "], 'bare': true} END";
    }

    void declare(DuckDBTableFunctionBindInfo info) {
        info.addResultColumn("ordinal", NUMBER.columnType()).addResultColumn("arrays", TEXT.columnType());
        for (int i = 0; i < wires.size(); i++) {
            info.addResultColumn("v" + i, wires.get(i).columnType());
        }
        info.setCardinality(rows.size(), false);
    }

    int fill(DuckDBDataChunkWriter chunk, int start) {
        int count = (int) Math.min(chunk.capacity(), rows.size() - start);
        try {
            NUMBER.write(chunk.vector(0), count, row -> firstOrdinal + start + row);
            TEXT.write(chunk.vector(1), count, row -> withArrays.isEmpty() ? null : arrays(rows.get(start + row)));
            for (int i = 0; i < wires.size(); i++) {
                int column = i;
                boolean mixed = withArrays.get(i);
                wires.get(i).write(chunk.vector(i + 2L), count, row -> {
                    Object value = rows.get(start + row)[column];
                    return mixed && value instanceof List<?> ? null : value;
                });
            }
        } catch (RuntimeException e) {
            failures.accept(e);
            throw e;
        }
        return count;
    }

    private @Nullable String arrays(@Nullable Object[] row) {
        Map<String, Object> arrays = new HashMap<>();
        withArrays.stream().forEach(i -> {
            if (row[i] instanceof List<?> list) {
                arrays.put("v" + i, new NestedWire.OfArray(NestedWire.of(types.get(i), 1), "w").send(list));
            }
        });
        return arrays.isEmpty() ? null : Documents.text(arrays);
    }
}
