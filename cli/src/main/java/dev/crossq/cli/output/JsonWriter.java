package dev.crossq.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.crossq.engine.Result;
import dev.crossq.engine.UniqueNames;
import dev.crossq.engine.type.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object for each row, one to a line: bare for {@code ndjson}, and inside an array for {@code json}. */
final class JsonWriter implements RowWriter {
    private final JsonGenerator json;
    private final ValueText values;
    private final SerializedString[] keys;

    /** A comma and each key with null. Most columns of a wide mapping are null in most rows. */
    private final SerializedString[] nulls;

    private final boolean array;
    private boolean started;

    JsonWriter(List<Result.Column> columns, Style style, OutputStream out, boolean array) throws IOException {
        this.json = Generators.to(out, style);
        this.values = ValueText.rfc3339(style.zone());
        this.keys = distinctKeys(columns);
        this.nulls = Arrays.stream(keys)
                .map(key -> new SerializedString(",\"" + String.valueOf(key.asQuotedChars()) + "\":null"))
                .toArray(SerializedString[]::new);
        this.array = array;
    }

    /** A reader would keep only one of two equal keys, so a repeated name gets a number. */
    private static SerializedString[] distinctKeys(List<Result.Column> columns) {
        List<String> names = columns.stream().map(Result.Column::name).toList();
        UniqueNames unique = new UniqueNames(names);
        return names.stream()
                .map(name -> new SerializedString(unique.take(name)))
                .toArray(SerializedString[]::new);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            if (array) {
                json.writeRaw(started ? ",\n" : "[\n");
            }
            started = true;
            json.writeStartObject();
            for (int i = 0; i < keys.length; i++) {
                if (i > 0 && row[i] == null) {
                    json.writeRaw(nulls[i]);
                } else {
                    json.writeFieldName(keys[i]);
                    values.write(row[i], json);
                }
            }
            json.writeEndObject();
            if (!array) {
                json.writeRaw('\n');
            }
        }
        json.flush();
    }

    @Override
    public void finish(List<String> warnings) throws IOException {
        if (array) {
            json.writeRaw(started ? "\n]\n" : "[]\n");
        }
        json.flush();
    }
}
