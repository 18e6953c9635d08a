package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * Where a field's values are read, and what the index does to them.
 *
 * @param sourcePaths where they stand in {@code _source}: more than one for the target of {@code copy_to}
 * @param parameters the parts of the mapping that bear on a value, such as {@code format} and {@code null_value}
 */
public record Storage(Origin origin, List<String> sourcePaths, JsonNode parameters) {
    /** A parameter that no mapping has: whether an ISO date may be just a year with a sign and over four digits. */
    public static final String LONG_YEARS = "long_years";

    /** A parameter that no mapping has: whether it is a derived field, whose dates come only in its own format. */
    public static final String DERIVED = "derived";

    /** A parameter that no mapping has: whether only {@code _field_caps} told of the field, so that the rest are unknown. */
    public static final String UNSEEN = "unseen";

    /** A parameter that no mapping has: whether the index holds the words of every value, as the standard analyzer finds them. */
    public static final String STANDARD_WORDS = "standard_words";

    public enum Origin {
        SOURCE,
        /** The search's {@code fields} option, since only the cluster knows what it makes of {@code _source}. */
        FIELDS,
        DOC_VALUES,
        STORED_FIELD,
        /** The mapping's {@code value}. */
        CONSTANT,
        NOWHERE
    }
}
