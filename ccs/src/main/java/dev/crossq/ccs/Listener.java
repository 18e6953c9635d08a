package dev.crossq.ccs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears what happens while a statement runs, from any thread. */
public interface Listener {
    Listener SILENT = new Listener() {};

    /** Something the user should know. Each distinct text is reported once. */
    default void warning(String message) {}

    /** Part of the answer is missing, and the statement allows that. */
    default void partial(String message) {}

    /** More documents are expected and more have been read; both are increments. */
    default void progress(long expected, long read) {}

    /** Documents are being read to see whether the index hides values of these fields. */
    default void checking(List<String> fields) {}

    /** A cluster took part in the answer: its name, or {@code (local)}. */
    default void answered(String cluster) {}

    /** A request is being sent. No credentials are in it. */
    default void request(String method, String path, @Nullable JsonNode body) {}
}
