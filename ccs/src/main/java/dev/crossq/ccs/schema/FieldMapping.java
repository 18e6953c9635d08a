package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an index maps one field. Two are equal when one request can read, filter, sort and aggregate both. */
public interface FieldMapping {
    String path();

    /** The type as the mapping names it. */
    String typeName();

    ValueKind kind();

    /** The members of an object, by name. */
    Map<String, FieldMapping> children();

    /** The paths of the {@code nested} objects above it, outermost first. */
    List<String> nestedPaths();

    /** Where the index holds its whole values, or null if nowhere, as for text with no keyword beside it. */
    @Nullable
    IndexedValues indexed();

    /** The parts of the mapping that bear on a value, such as {@code format} and {@code scaling_factor}. */
    JsonNode parameters();

    /** Whether a {@link ValueKind#DATE} holds just days or just times of day. */
    DateFormat.Parts dateParts();
}
