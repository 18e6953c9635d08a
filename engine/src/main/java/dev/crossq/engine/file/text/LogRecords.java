package dev.crossq.engine.file.text;

import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of a log file: text in {@code message}, and the keys of JSON lines as further columns. */
final class LogRecords implements Records {
    static final String MESSAGE = "message";

    private final BufferedReader lines;
    private final JsonFields fields;
    private final int message;
    private final LogEvents events = new LogEvents();
    private long line;

    /** The latest event's text, until it is given. */
    private @Nullable String text;

    LogRecords(BufferedReader lines, JsonFields fields) {
        this.lines = lines;
        this.fields = fields;
        this.message = fields.position(MESSAGE);
    }

    @Override
    public List<String> names() {
        return fields.names();
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public boolean next(Sink row) throws IOException {
        LogEvents.Event event = nextEvent();
        if (event == null) {
            return false;
        }
        line = event.line();
        text = event.text();
        if (event.object() != null) {
            try (JsonParser parser = JsonRecords.FACTORY.createParser(event.object())) {
                parser.nextToken();
                fields.read(parser, line, (column, value) -> {
                    if (column == message && text != null && value instanceof String first) {
                        text = first + "\n" + text;
                    } else {
                        row.accept(column, value);
                    }
                });
            }
        }
        if (text != null) {
            row.accept(message, text);
        }
        return true;
    }

    private LogEvents.@Nullable Event nextEvent() throws IOException {
        for (String next = lines.readLine(); next != null; next = lines.readLine()) {
            LogEvents.Event event = events.add(next);
            if (event != null) {
                return event;
            }
        }
        return events.flush();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
