package dev.crossq.engine.plan;

import dev.crossq.engine.type.Type;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A column of a plan, known by its id. The name is for messages alone.
 *
 * @param origin set if a scan gives the column, which it then does wherever the column is used
 */
public record Column(
        long id, String name, Type type, @Nullable Origin origin, Provenance provenance) {
    private static final AtomicLong IDS = new AtomicLong();

    public record Origin(Table table, Attribute attribute) {}

    public static Column of(String name, Type type) {
        return new Column(IDS.incrementAndGet(), name, type, null, Provenance.ANY);
    }

    public static Column of(String name, Type type, Table table, Attribute attribute) {
        return new Column(IDS.incrementAndGet(), name, type, new Origin(table, attribute), Provenance.ANY);
    }

    /** A new column with this one's name and type. */
    public Column fresh() {
        return of(name, type).with(provenance);
    }

    public Column with(Provenance other) {
        return new Column(id, name, type, origin, other);
    }

    public Expr ref() {
        return new Expr.Ref(this);
    }

    public @Nullable Attribute attribute() {
        return origin == null ? null : origin.attribute();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && column.id == id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return name + "#" + id;
    }
}
