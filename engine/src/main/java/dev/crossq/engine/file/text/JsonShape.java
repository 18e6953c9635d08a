package dev.crossq.engine.file.text;

import dev.crossq.engine.local.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The keys of JSON objects that DuckDB is to pick out, each as the JSON text of its value. */
final class JsonShape {
    private final Map<String, JsonShape> members = new LinkedHashMap<>();

    /** Adds the value under these keys, and gives SQL for it. The keys at the top are called c0, c1, …. */
    String add(List<String> keys) {
        JsonShape shape = this;
        String sql = null;
        for (String key : keys) {
            shape = shape.members.computeIfAbsent(key, unused -> new JsonShape());
            sql = sql == null ? "c" + keys().indexOf(key) : "struct_extract(" + sql + ", " + SqlText.quote(key) + ")";
        }
        return String.valueOf(sql);
    }

    List<String> keys() {
        return List.copyOf(members.keySet());
    }

    /** For the {@code columns} of {@code read_json}. */
    List<String> columns() {
        return members.entrySet().stream()
                .map(member -> SqlText.quote(member.getKey()) + ": "
                        + SqlText.quote(member.getValue().type()))
                .toList();
    }

    private String type() {
        return members.isEmpty()
                ? "JSON"
                : members.entrySet().stream()
                        .map(member -> SqlText.identifier(member.getKey()) + " "
                                + member.getValue().type())
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
    }
}
