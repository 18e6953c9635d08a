package dev.crossq.engine.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where columns stand in a row. */
public final class Positions {
    private Positions() {}

    public static Map<Column, Integer> of(List<Column> columns) {
        Map<Column, Integer> positions = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            positions.putIfAbsent(columns.get(i), i);
        }
        return positions;
    }
}
