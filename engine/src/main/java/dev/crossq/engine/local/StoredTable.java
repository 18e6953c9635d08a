package dev.crossq.engine.local;

import dev.crossq.ccs.schema.Field;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Positions;
import dev.crossq.engine.source.LocalTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows that a statement has loaded into DuckDB. */
record StoredTable(String name, List<Column> stored, BitSet withArrays, long rowCount) implements LocalTable {
    @Override
    public List<String> fieldNames() {
        return List.of();
    }

    @Override
    public @Nullable Field field(String path) {
        return null;
    }

    @Override
    public Reading read(List<Column> columns, long rowLimit) {
        return reading(name, stored, withArrays, columns);
    }

    /** Reads some of the columns of a feed, or of a table filled from feeds. */
    static Reading reading(String from, List<Column> stored, BitSet withArrays, List<Column> columns) {
        Map<Column, Integer> positions = Positions.of(stored);
        List<String> values = new ArrayList<>();
        Set<Column> arrays = new HashSet<>();
        for (Column column : columns) {
            int position = Objects.requireNonNull(positions.get(column));
            values.add(Feed.value(position, column.type(), withArrays.get(position)));
            if (withArrays.get(position)) {
                arrays.add(column);
            }
        }
        return new Reading(from, values, List.of("ordinal"), arrays);
    }
}
