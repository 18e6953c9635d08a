package dev.crossq.engine.local;

import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * SQL for a field that holds arrays although its type is not an Array. Its value is a struct of the items and of
 * whether there was one, stored bare; it is null if there are no values.
 */
public final class Multi {
    private Multi() {}

    static Type.Struct type(Type element) {
        return new Type.Struct(
                List.of(new Type.Member("items", new Type.Array(element)), new Type.Member("bare", Scalar.BOOLEAN)));
    }

    /** The Java value for what {@link #type} gave. */
    static Object unwrap(Object struct) {
        Map<?, ?> members = (Map<?, ?>) struct;
        List<?> items = (List<?>) Objects.requireNonNull(members.get("items"));
        return Boolean.TRUE.equals(members.get("bare")) ? items.get(0) : items;
    }

    public static String items(String multi) {
        return "struct_extract(" + multi + ", 'items')";
    }

    public static String isBare(String multi) {
        return "struct_extract(" + multi + ", 'bare')";
    }

    /** The items that are not null. */
    static String values(String multi) {
        return "list_filter(" + items(multi) + ", lambda m: m IS NOT NULL)";
    }

    /**
     * Its {@link #values} as they are counted and compared whole. An index cannot tell a text that an array only repeats from that
     * text alone, so neither does this.
     */
    static String compared(String multi, Type element) {
        return element.isString() || element == Scalar.IP
                ? bind(values(multi), "CASE WHEN list_unique(b) = 1 THEN b[1:1] ELSE b END")
                : values(multi);
    }

    public static String ofScalar(String value) {
        return bind(value, "CASE WHEN b IS NOT NULL THEN {'items': [b], 'bare': true} END");
    }

    /** A list of one counts as a bare value. */
    static String ofList(String list) {
        return ofList(list, "len(b) = 1");
    }

    public static String ofList(String list, String bare) {
        return bind(list, "CASE WHEN list_count(b) > 0 THEN {'items': b, 'bare': " + bare + "} END");
    }

    /** The one value, or an error if there are more. */
    static String single(String multi, String name) {
        String message = name
                + " holds an array with several values where one is needed; use mvexpand first, or pick one with mvindex";
        return Templates.scalar(
                "(CASE WHEN len({0}) > 1 THEN {1} ELSE {0}[1] END)",
                List.of(values(multi), SqlText.error(message)), unused -> false);
    }

    private static String bind(String value, String body) {
        return "list_transform([" + value + "], lambda b: " + body + ")[1]";
    }
}
