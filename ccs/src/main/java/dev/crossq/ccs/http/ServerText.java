package dev.crossq.ccs.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes what a server said fit for one paragraph on a terminal. */
public final class ServerText {
    private static final int LONGEST = 500;

    private ServerText() {}

    public static String oneLine(String text) {
        String line = text.replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ").strip();
        return line.length() > LONGEST ? line.substring(0, LONGEST) + "…" : line;
    }

    /** The title of an HTML page, or else the start of the text without its markup. */
    public static String summary(String page) {
        Matcher title = Pattern.compile("(?i)<title[^<>]*>([^<]+)").matcher(page);
        return oneLine(title.find() ? title.group(1) : page.replaceAll("<[^<>]*>", " "));
    }

    /** The most telling reason in a cluster's {@code error} object or shard failure. */
    public static String reason(JsonNode error) {
        JsonNode cause = error.path("failed_shards").path(0).path("reason");
        if (!cause.isObject()) {
            cause = error.path("root_cause").path(0);
        }
        if (!cause.isObject()) {
            cause = error;
        }
        if (cause.path("type").asText().equals("index_closed_exception")) {
            return "index " + oneLine(cause.path("index").asText()) + " is closed";
        }
        String outer = cause.path("reason").asText("");
        JsonNode deepest = cause.has("caused_by") ? cause : error;
        while (deepest.has("caused_by")) {
            deepest = deepest.path("caused_by");
        }
        String inner = deepest.equals(error) ? outer : deepest.path("reason").asText("");
        String reason = outer.contains(inner) ? outer : inner.contains(outer) ? inner : outer + ": " + inner;
        return oneLine(reason.isEmpty() ? cause.path("type").asText(error.asText()) : reason);
    }
}
