package dev.crossq.ccs.schema;

/** What the names of mapping types mean. */
final class FieldTypes {
    /** The type given to a path below a disabled or flattened object. */
    static final String UNINDEXED = "unindexed";

    private FieldTypes() {}

    static ValueKind kind(String type) {
        return switch (type) {
            case "boolean" -> ValueKind.BOOLEAN;
            case "byte" -> ValueKind.BYTE;
            case "short" -> ValueKind.SHORT;
            case "integer", "token_count" -> ValueKind.INTEGER;
            case "long" -> ValueKind.LONG;
            case "unsigned_long" -> ValueKind.UNSIGNED_LONG;
            case "float", "half_float" -> ValueKind.FLOAT;
            case "double", "scaled_float" -> ValueKind.DOUBLE;
            case "keyword", "constant_keyword", "wildcard", "version", "icu_collation_keyword" -> ValueKind.KEYWORD;
            case "text", "match_only_text", "search_as_you_type", "annotated_text" -> ValueKind.TEXT;
            case "date" -> ValueKind.DATE;
            case "date_nanos" -> ValueKind.DATE_NANOS;
            case "ip" -> ValueKind.IP;
            case "binary" -> ValueKind.BINARY;
            case "geo_point" -> ValueKind.GEO_POINT;
            case "object", "nested", "passthrough", "flattened", "flat_object" -> ValueKind.OBJECT;
            default -> ValueKind.JSON;
        };
    }

    /** The name under which {@code _field_caps} may report a type. */
    static String family(String type) {
        return switch (type) {
            case "constant_keyword", "wildcard" -> "keyword";
            case "match_only_text" -> "text";
            case "passthrough" -> "object";
            default -> type;
        };
    }

    static boolean isScalar(String type) {
        return switch (kind(type)) {
            case BINARY, GEO_POINT, OBJECT, JSON -> false;
            default -> true;
        };
    }

    /** Whether the index holds whole values that compare as the values themselves do. */
    static boolean isComparable(String type) {
        return isScalar(type)
                && kind(type) != ValueKind.TEXT
                && !type.equals("version")
                && !type.equals("icu_collation_keyword");
    }
}
