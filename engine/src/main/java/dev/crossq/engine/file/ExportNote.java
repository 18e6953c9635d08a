package dev.crossq.engine.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an exported file's footer adds to Parquet's own types: addresses, the members of objects, names that differ only by case, and fields with arrays in some rows. */
final class ExportNote {
    static final String KEY = "crossq.columns";
    private static final int VERSION = 1;

    private final ObjectNode note = JsonNodeFactory.instance.objectNode().put("version", VERSION);

    void add(String storedName, String name, Type type, @Nullable String bareFlags) {
        note.withObjectProperty("columns")
                .putObject(storedName)
                .put("name", name)
                .put("bare", bareFlags)
                .set("type", write(type));
    }

    String text() {
        return Json.text(note);
    }

    /** Other tools copy a note along while they change the columns, so it counts only where it still fits. */
    static List<ParquetColumn> apply(String text, List<ParquetColumn> columns) {
        JsonNode note;
        try {
            note = Json.parse(text);
        } catch (IOException e) {
            return columns;
        }
        if (note.path("version").asInt() != VERSION) {
            return columns;
        }
        Map<String, Integer> flags = new HashMap<>();
        columns.stream()
                .filter(column -> column.type() == Scalar.BOOLEAN)
                .forEach(column -> flags.put(column.name(), column.position()));
        List<ParquetColumn> noted = new ArrayList<>();
        for (ParquetColumn column : columns) {
            JsonNode entry = note.path("columns").path(column.name());
            int bare = entry.hasNonNull("bare") && column.type() instanceof Type.Array
                    ? flags.getOrDefault(entry.path("bare").asText(), -1)
                    : -1;
            Type stored =
                    bare < 0 ? column.type() : column.stored().parts().get(0).type();
            noted.add(new ParquetColumn(
                    entry.path("name").asText(column.name()),
                    refine(stored, entry.path("type")),
                    column.position(),
                    column.stored(),
                    bare));
        }
        Set<Integer> hidden = noted.stream().map(ParquetColumn::bareFlags).collect(Collectors.toSet());
        return noted.stream()
                .filter(column -> !hidden.contains(column.position()))
                .toList();
    }

    private static JsonNode write(Type type) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("is", type == Scalar.TIMESTAMP_NANOS ? "date_nanos" : type.typeName());
        if (type instanceof Type.Array array) {
            json.set("of", write(array.element()));
        } else if (type instanceof Type.Document document) {
            ObjectNode members = json.putObject("members");
            document.members().forEach((name, member) -> members.set(name, write(member)));
        } else if (type instanceof Type.Decimal decimal) {
            json.put("is", "decimal(" + decimal.precision() + "," + decimal.scale() + ")");
        }
        return json;
    }

    private static Type read(JsonNode json) {
        if (!json.has("members")) {
            return Objects.requireNonNullElse(Types.named(json.path("is").asText()), Type.Document.JSON);
        }
        Map<String, Type> members = new LinkedHashMap<>();
        json.path("members").forEachEntry((name, member) -> members.put(name, read(member)));
        return new Type.Document(json.path("is").asText(), members);
    }

    private static Type refine(Type stored, JsonNode json) {
        if (stored instanceof Type.Array array) {
            return new Type.Array(refine(array.element(), json.path("of")));
        }
        Type noted = read(json);
        boolean fits = stored instanceof Type.Document
                ? noted instanceof Type.Document
                : stored == Scalar.KEYWORD && (noted == Scalar.TEXT || noted == Scalar.IP);
        return fits ? noted : stored;
    }
}
