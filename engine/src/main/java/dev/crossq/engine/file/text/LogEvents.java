package dev.crossq.engine.file.text;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Turns the lines of a log into events, as they come. A line starts an event unless it is indented, as the frames of a
 * stack trace are, so an event is known to be whole only when the next one starts. Blank lines and trailing spaces are left out.
 */
public final class LogEvents {
    /** An event that grows past this many characters goes on as a new one. */
    private static final int LONGEST_EVENT = 20_000_000;

    /**
     * One row of a log.
     *
     * @param line where it begins, counting from 1
     * @param object its first line, if that is a JSON object
     * @param text its other lines, or null if there are none
     */
    public record Event(
            long line, @Nullable String object, @Nullable String text) {}

    private final StringBuilder text = new StringBuilder();
    private @Nullable String object;
    private long lines;

    /** The first line of the unfinished event, or 0 if there is none. */
    private long start;

    /** False after an indented line that continues nothing, since then indents mean something else. */
    private boolean mayContinue;

    /** Takes a line without its ending, and gives the event that it shows to be whole, if any. */
    public @Nullable Event add(String written) {
        lines++;
        String line = written.stripTrailing();
        if (line.isEmpty()) {
            return null;
        }
        boolean indented = Character.isWhitespace(line.charAt(0));
        if (mayContinue && mayContinue(line) && text.length() < LONGEST_EVENT) {
            text.append(text.isEmpty() ? "" : "\n").append(line);
            return null;
        }
        Event finished = flush();
        start = lines;
        mayContinue = !indented;
        if (isObject(line)) {
            object = line;
        } else {
            text.append(line);
        }
        return finished;
    }

    /** Gives the unfinished event, if any: at the end of the input, or when no more lines come for a while. */
    public @Nullable Event flush() {
        Event event = start == 0 ? null : new Event(start, object, text.isEmpty() ? null : text.toString());
        text.setLength(0);
        object = null;
        start = 0;
        mayContinue = false;
        return event;
    }

    /** Whether a line that starts so belongs to the event before it, if there is one. */
    public static boolean mayContinue(String start) {
        return Character.isWhitespace(start.charAt(0)) || start.startsWith("Caused by: ");
    }

    static boolean isObject(String line) {
        if (!line.stripLeading().startsWith("{")) {
            return false;
        }
        try (JsonParser parser = JsonRecords.FACTORY.createParser(line)) {
            parser.nextToken();
            return parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }
}
