package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that has no members, named by its dotted path.
 *
 * @param column the result's column that holds it
 * @param path the rest of its name, below that column; empty for the column itself
 */
record Leaf(String name, Type type, int column, String path) {
    /** The leaves that the columns' types know of. A column of the same name stands in for a member. */
    static List<Leaf> of(List<Result.Column> columns) {
        Set<String> names = columns.stream().map(Result.Column::name).collect(Collectors.toSet());
        List<Leaf> leaves = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            new Leaf(columns.get(i).name(), columns.get(i).type(), i, "").addTo(leaves);
        }
        leaves.removeIf(leaf -> !leaf.path.isEmpty() && names.contains(leaf.name));
        return leaves;
    }

    private void addTo(List<Leaf> leaves) {
        Map<String, Type> members = Types.members(type);
        if (members.isEmpty()) {
            leaves.add(this);
        }
        members.forEach((member, memberType) -> below(member, memberType).addTo(leaves));
    }

    Leaf below(String member, Type memberType) {
        return new Leaf(name + "." + member, memberType, column, path.isEmpty() ? member : path + "." + member);
    }

    /** Within an array of objects it is a list, of the values that they have. */
    @Nullable
    Object in(@Nullable Object[] row) {
        return at(row[column], path);
    }

    private static @Nullable Object at(@Nullable Object value, String path) {
        if (path.isEmpty()) {
            return value;
        } else if (value instanceof List<?> elements) {
            List<Object> found = elements.stream()
                    .map(element -> at(element, path))
                    .<Object>flatMap(
                            inner -> inner instanceof List<?> several ? several.stream() : Stream.ofNullable(inner))
                    .toList();
            return found.isEmpty() ? null : found;
        } else if (value instanceof Map<?, ?> object) {
            // A key may itself hold dots.
            for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
                Object found = at(object.get(path.substring(0, end)), path.substring(Math.min(end + 1, path.length())));
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    /** Gives each leaf that a value really has, mapped or not. An array counts as one. */
    static void forEach(String name, @Nullable Object value, BiConsumer<String, @Nullable Object> action) {
        if (value instanceof Map<?, ?> object && !object.isEmpty()) {
            object.forEach((member, inner) -> forEach(name + "." + member, inner, action));
        } else {
            action.accept(name, value);
        }
    }
}
