package dev.crossq.ccs.resolve;

import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.ccs.search.Target;
import java.util.List;

/** The concrete indices behind a source's patterns. */
public interface ResolvedSource {
    /** At least one, in the order of the patterns and then by name. */
    List<IndexSchema> indices();

    /**
     * Targets that between them search exactly these indices, with any alias filters in force. Usually one; more if
     * they are on several connections or their names do not fit one request.
     */
    List<Target> targets(List<IndexSchema> group);
}
