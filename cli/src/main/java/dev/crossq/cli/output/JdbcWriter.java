package dev.crossq.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.crossq.engine.Result;
import dev.crossq.engine.type.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The SQL plugin's response format: one line, or on a terminal a line for each row. */
final class JdbcWriter implements RowWriter {
    private final JsonGenerator json;
    private final ValueText values;
    private final List<Result.Column> columns;
    private final String lineBreak;
    private final Set<String> aliases;
    private long count;

    JdbcWriter(List<Result.Column> columns, Set<String> aliases, Style style, OutputStream out) throws IOException {
        this.aliases = aliases;
        this.json = Generators.to(out, style);
        this.values = ValueText.plain(style.zone());
        this.columns = columns;
        this.lineBreak = style.terminal() ? "\n" : "";
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            if (count++ == 0) {
                start();
            } else {
                json.writeRaw(',');
            }
            json.writeRaw(lineBreak);
            json.writeStartArray();
            for (int i = 0; i < columns.size(); i++) {
                values.write(row[i], json);
            }
            json.writeEndArray();
        }
        json.flush();
    }

    private void start() throws IOException {
        json.writeRaw("{\"schema\":");
        json.writeStartArray();
        for (Result.Column column : columns) {
            json.writeStartObject();
            json.writeStringField("name", column.name());
            if (aliases.contains(column.name())) {
                json.writeStringField("alias", column.name());
            }
            json.writeStringField("type", column.type().typeName());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeRaw(",\"datarows\":[");
    }

    @Override
    public void finish(List<String> warnings) throws IOException {
        if (count == 0) {
            start();
        }
        json.writeRaw(lineBreak + "],\"total\":" + count + ",\"size\":" + count + ",\"status\":200");
        if (!warnings.isEmpty()) {
            json.writeRaw(",\"warnings\":");
            values.write(warnings, json);
        }
        json.writeRaw("}\n");
        json.flush();
    }
}
