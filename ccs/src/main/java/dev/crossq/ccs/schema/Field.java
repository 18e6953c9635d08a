package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A mapped field together with its {@link Storage}. The hash is kept, since wide patterns compare many fields. */
public final class Field implements FieldMapping {
    private final String path;
    private final String typeName;
    private final ValueKind kind;
    private final Map<String, FieldMapping> children;
    private final List<String> nestedPaths;
    private final @Nullable IndexedValues indexed;
    private final Storage storage;
    private final DateFormat.Parts dateParts;
    private int hash;

    Field(
            String path,
            String typeName,
            Map<String, FieldMapping> children,
            List<String> nestedPaths,
            @Nullable IndexedValues indexed,
            Storage storage) {
        this.path = path;
        this.typeName = typeName;
        this.kind = FieldTypes.kind(typeName);
        this.children = children;
        this.nestedPaths = nestedPaths;
        this.indexed = indexed;
        this.storage = storage;
        this.dateParts =
                kind == ValueKind.DATE ? DateFormat.of(storage.parameters()).parts() : DateFormat.Parts.BOTH;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public String typeName() {
        return typeName;
    }

    @Override
    public ValueKind kind() {
        return kind;
    }

    @Override
    public Map<String, FieldMapping> children() {
        return children;
    }

    @Override
    public List<String> nestedPaths() {
        return nestedPaths;
    }

    @Override
    public @Nullable IndexedValues indexed() {
        return indexed;
    }

    @Override
    public JsonNode parameters() {
        return storage.parameters();
    }

    @Override
    public DateFormat.Parts dateParts() {
        return dateParts;
    }

    public Storage storage() {
        return storage;
    }

    /** Where the values are if {@code _source} turns out not to have them. */
    public Storage.Origin originWithoutSource() {
        return originWithoutSource(indexed, nestedPaths);
    }

    static Storage.Origin originWithoutSource(@Nullable IndexedValues indexed, List<String> nestedPaths) {
        return indexed != null && indexed.docValues() && nestedPaths.isEmpty()
                ? Storage.Origin.DOC_VALUES
                : Storage.Origin.NOWHERE;
    }

    /** The same values under another name, as for an alias. */
    Field at(String otherPath) {
        return new Field(otherPath, typeName, children, nestedPaths, indexed, storage);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Field field && hashCode() == field.hashCode() && parts().equals(field.parts()));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Objects.hash(path, typeName, children);
        }
        return hash;
    }

    private List<Object> parts() {
        return List.of(path, typeName, children, nestedPaths, Optional.ofNullable(indexed), storage);
    }

    @Override
    public String toString() {
        return path + ":" + typeName;
    }
}
