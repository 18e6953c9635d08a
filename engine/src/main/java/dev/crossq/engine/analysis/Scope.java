package dev.crossq.engine.analysis;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names in force at one point of a query.
 *
 * @param sources the tables whose rows these still are, so that metadata and unmapped fields can be read from them
 * @param outer the scope around a subquery
 */
public record Scope(
        List<Field> fields, List<Source> sources, @Nullable Scope outer) {
    /**
     * A name for a column.
     *
     * @param qualifiers aliases that may stand before the name
     * @param hidden whether it is left out of {@code *} and of results, and found only when no visible field is
     */
    public record Field(String name, Column column, Set<String> qualifiers, boolean hidden) {
        public Field(String name, Column column) {
            this(name, column, Set.of(), false);
        }

        public Field named(String other) {
            return new Field(other, column, qualifiers, hidden);
        }

        public Field of(Column other) {
            return new Field(name, other, qualifiers, hidden);
        }

        public Field hide() {
            return new Field(name, column, qualifiers, true);
        }

        public Type type() {
            return column.type();
        }

        public Expr ref() {
            return column.ref();
        }
    }

    public record Source(Table table, Set<String> qualifiers) {}

    public static Scope empty(@Nullable Scope outer) {
        return new Scope(List.of(), List.of(), outer);
    }

    /** Columns under their own names. */
    public static Scope of(List<Column> columns, @Nullable Scope outer) {
        return new Scope(
                columns.stream().map(column -> new Field(column.name(), column)).toList(), List.of(), outer);
    }

    public List<Field> visible() {
        return fields.stream().filter(field -> !field.hidden()).toList();
    }

    public List<String> names() {
        return visible().stream().map(Field::name).toList();
    }

    /** The names of the visible fields, each followed by those of its members. */
    public List<String> paths() {
        List<String> paths = new ArrayList<>();
        visible().forEach(field -> Types.forEachPath(field.name(), field.type(), (path, type) -> paths.add(path)));
        return paths;
    }

    public List<Column> columns() {
        return visible().stream().map(Field::column).toList();
    }

    /** The visible field with exactly this name. */
    public Optional<Field> named(String name) {
        return fields.stream()
                .filter(field -> !field.hidden() && field.name().equals(name))
                .findFirst();
    }

    /** Other fields of the same rows. */
    public Scope withFields(List<Field> others) {
        return new Scope(others, sources, outer);
    }

    /** Fields of rows that no longer come straight from a table, as after grouping. */
    public Scope closed(List<Field> others) {
        return new Scope(others, List.of(), outer);
    }

    /** The visible fields, closed, each with a new column. */
    public Scope withColumns(List<Column> columns) {
        List<Field> visible = visible();
        return closed(IntStream.range(0, visible.size())
                .mapToObj(i -> visible.get(i).of(columns.get(i)))
                .toList());
    }

    /** Gives a name to a column, in the place of the field that had the name or else at the end. */
    public Scope with(String name, Column column) {
        List<Field> changed = new ArrayList<>(fields);
        changed.replaceAll(field -> !field.hidden() && field.name().equals(name) ? field.of(column) : field);
        if (named(name).isEmpty()) {
            changed.add(new Field(name, column));
        }
        return withFields(changed);
    }

    public Scope without(Predicate<Field> dropped) {
        return withFields(fields.stream().filter(dropped.negate()).toList());
    }

    /** Keeps the fields with these names, but out of {@code *}. */
    public Scope hiding(Set<String> names) {
        return withFields(fields.stream()
                .map(field -> names.contains(field.name()) ? field.hide() : field)
                .toList());
    }

    /** Lets one more alias qualify every field. */
    public Scope qualified(String alias) {
        return requalified(qualifiers ->
                Stream.concat(qualifiers.stream(), Stream.of(alias)).collect(Collectors.toUnmodifiableSet()));
    }

    /** Lets only this alias qualify the fields. */
    public Scope aliased(String alias) {
        return requalified(qualifiers -> Set.of(alias));
    }

    /** Lets none of these aliases qualify a field. */
    public Scope unqualified(Set<String> aliases) {
        return requalified(qualifiers ->
                qualifiers.stream().filter(alias -> !aliases.contains(alias)).collect(Collectors.toUnmodifiableSet()));
    }

    private Scope requalified(UnaryOperator<Set<String>> change) {
        Map<Set<String>, Set<String>> changed = new HashMap<>();
        return new Scope(
                fields.stream()
                        .map(field -> new Field(
                                field.name(),
                                field.column(),
                                changed.computeIfAbsent(field.qualifiers(), change),
                                field.hidden()))
                        .toList(),
                sources.stream()
                        .map(source -> new Source(source.table(), change.apply(source.qualifiers())))
                        .toList(),
                outer);
    }

    /** The names of both sides of a join. */
    public Scope joined(Scope right) {
        return new Scope(
                Stream.concat(fields.stream(), right.fields.stream()).toList(),
                Stream.concat(sources.stream(), right.sources.stream()).toList(),
                outer);
    }

    /** These names, without those of the query around them. */
    public Scope alone() {
        return new Scope(fields, sources, null);
    }

    /** The alias, here or in a query around this one, that a dotted name begins with; null if there is none. */
    public @Nullable String qualifierOf(String path) {
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            String alias = path.substring(0, dot);
            if (fields.stream().anyMatch(field -> field.qualifiers().contains(alias))) {
                return alias;
            }
        }
        return outer == null ? null : outer.qualifierOf(path);
    }

    /** Whether the column belongs to these rows, and not to the query around them. */
    public boolean owns(Column column) {
        Column.Origin origin = column.origin();
        return fields.stream().anyMatch(field -> field.column().equals(column))
                || (origin != null
                        && sources.stream().anyMatch(source -> source.table().equals(origin.table())));
    }
}
