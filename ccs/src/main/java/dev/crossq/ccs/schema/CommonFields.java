package dev.crossq.ccs.schema;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds one way to read a field from indices that map it differently, each of which {@link IndexSchema#mapsEveryValue}. */
public final class CommonFields {
    private static final List<ValueKind> INTEGERS =
            List.of(ValueKind.BYTE, ValueKind.SHORT, ValueKind.INTEGER, ValueKind.LONG);

    private CommonFields() {}

    /**
     * A field that reads from the documents of both what each index's own would, though maybe as a wider type. Nothing can be asked
     * of its index, unless the two are the same.
     *
     * @param other null if the other index does not map it
     * @return null if there is no such field
     */
    public static @Nullable FieldMapping of(FieldMapping one, @Nullable FieldMapping other) {
        if (one.equals(other)) {
            return one;
        }
        Field a = (Field) one;
        Field b = other == null ? a : (Field) other;
        boolean widens = INTEGERS.contains(a.kind())
                && INTEGERS.contains(b.kind())
                && a.parameters().isEmpty();
        if (!isPlain(a)
                || !a.storage().equals(b.storage())
                || !a.nestedPaths().equals(b.nestedPaths())
                || !(widens || a.typeName().equals(b.typeName()))) {
            return null;
        }
        Map<String, FieldMapping> theirs = other == null ? Map.of() : b.children();
        Map<String, FieldMapping> children = new TreeMap<>(theirs);
        children.putAll(a.children());
        for (Map.Entry<String, FieldMapping> child : children.entrySet()) {
            FieldMapping common =
                    of(child.getValue(), a.children().containsKey(child.getKey()) ? theirs.get(child.getKey()) : null);
            if (common == null) {
                return null;
            }
            child.setValue(common);
        }
        String type = INTEGERS.indexOf(b.kind()) > INTEGERS.indexOf(a.kind()) ? b.typeName() : a.typeName();
        return new Field(a.path(), type, children, a.nestedPaths(), null, a.storage());
    }

    /** Whether its value is just what stands at its path in {@code _source}, so that it is null where nothing does. */
    private static boolean isPlain(Field field) {
        return field.storage().origin() == Storage.Origin.SOURCE
                && field.storage().sourcePaths().equals(List.of(field.path()))
                && !field.parameters().has("null_value")
                && !field.typeName().equals(FieldTypes.UNINDEXED);
    }
}
