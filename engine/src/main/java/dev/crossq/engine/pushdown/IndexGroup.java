package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.ccs.schema.IndexedValues;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Types;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Indices that one request can search, because they map the used fields alike, and what is known of their data. */
record IndexGroup(Target target, IndexSchema schema, List<JsonNode> restrictions, Set<Fact> facts) implements Internal {
    /** Something that a request has shown, about a field or, with no path, about the whole group. */
    record Fact(Kind kind, @Nullable String path) {}

    enum Kind {
        HAS_ARRAYS,
        /** Some sum or value is past what a double holds exactly. */
        HAS_HUGE_NUMBERS,
        HAS_NEGATIVE_NUMBERS,
        HAS_LONG_VALUES,
        HAS_NO_LONG_VALUES,
        HAS_TOO_MANY_GROUPS,
        REFUSES_EXPENSIVE_QUERIES
    }

    @Override
    public String name() {
        return target.name();
    }

    boolean knows(Kind kind, String path) {
        return facts.contains(new Fact(kind, path));
    }

    boolean knows(Kind kind) {
        return facts.contains(new Fact(kind, null));
    }

    IndexGroup knowing(Kind kind) {
        return knowing(Stream.of(new Fact(kind, null)));
    }

    IndexGroup knowing(Kind kind, Collection<IndexedField> fields) {
        return knowing(fields.stream().map(field -> new Fact(kind, field.path())));
    }

    private IndexGroup knowing(Stream<Fact> more) {
        return new IndexGroup(
                target,
                schema,
                restrictions,
                Stream.concat(facts.stream(), more).collect(Collectors.toSet()));
    }

    /** Only some of the indices. */
    IndexGroup within(Target part) {
        return new IndexGroup(part, schema, restrictions, facts);
    }

    /** Only the documents that also match {@code query}. */
    IndexGroup restricted(JsonNode query) {
        return new IndexGroup(
                target,
                schema,
                Stream.concat(restrictions.stream(), Stream.of(query)).toList(),
                facts);
    }

    /** The indexed field that an expression is, or null. */
    @Nullable
    IndexedField field(Expr expr) {
        if (expr instanceof Expr.Cast cast && Types.sameValues(cast.operand().type(), cast.type())) {
            return field(cast.operand());
        }
        FieldMapping mapping = expr instanceof Expr.Ref ref && ref.column().attribute() instanceof Attribute.Field field
                ? schema.field(field.path())
                : null;
        IndexedValues indexed = mapping == null ? null : mapping.indexed();
        return mapping == null || indexed == null ? null : new IndexedField(mapping, indexed);
    }

    /** The field, if the cluster can sort and aggregate all of its values. */
    @Nullable
    IndexedField docValues(Expr expr) {
        IndexedField field = field(expr);
        return field != null
                        && field.indexed().docValues()
                        && field.mapping().nestedPaths().isEmpty()
                        && field.type() instanceof Scalar
                        && field.type() != Scalar.BINARY
                        && !knows(Kind.HAS_LONG_VALUES, field.path())
                ? field
                : null;
    }

    /** As {@link #docValues}, also for a number cast to a double, which is how the cluster computes anyway. */
    @Nullable
    IndexedField numbers(Expr expr) {
        return docValues(
                expr instanceof Expr.Cast cast
                                && cast.type() == Scalar.DOUBLE
                                && cast.operand().type().isNumeric()
                        ? cast.operand()
                        : expr);
    }

    /** Whether the field may have values that {@code ignore_above} kept out of the index. */
    boolean mayLackValues(IndexedField field) {
        return field.indexed().longest() != IndexedValues.UNLIMITED && !knows(Kind.HAS_NO_LONG_VALUES, field.path());
    }
}
