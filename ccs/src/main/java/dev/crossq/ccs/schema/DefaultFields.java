package dev.crossq.ccs.schema;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an index looks for a word when the query names no field.
 *
 * @param patterns its setting {@code index.query.default_field}, or null if its settings cannot be seen
 * @param kinds the fields that those patterns match, or else all fields, by path
 */
public record DefaultFields(@Nullable List<String> patterns, Map<String, ValueKind> kinds) {}
