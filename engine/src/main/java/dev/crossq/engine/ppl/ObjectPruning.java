package dev.crossq.engine.ppl;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes members out of objects. */
final class ObjectPruning {
    private ObjectPruning() {}

    /** The object without the members at these dotted paths. */
    static Expr without(Expr object, Set<String> paths) {
        if (paths.isEmpty()) {
            return object;
        }
        Routine prune =
                Routine.java("without " + paths, in -> Objects.requireNonNull(pruneValue(in.get(0), "", paths)));
        Type type = pruneType(object.type(), "", paths);
        return object.type() instanceof Type.Document
                ? new Expr.Spread(prune.call(new Type.Array(type), new Expr.Elements(object)))
                : prune.call(type, object);
    }

    private static Type pruneType(Type type, String prefix, Set<String> paths) {
        Map<String, Type> members = Types.members(type);
        members.keySet().removeIf(name -> paths.contains(prefix + name));
        members.replaceAll((name, member) -> pruneType(member, prefix + name + ".", paths));
        if (type instanceof Type.Struct) {
            return members.isEmpty()
                    ? Type.Document.JSON
                    : new Type.Struct(members.entrySet().stream()
                            .map(member -> new Type.Member(member.getKey(), member.getValue()))
                            .toList());
        }
        return type instanceof Type.Document document ? new Type.Document(document.typeName(), members) : type;
    }

    private static @Nullable Object pruneValue(@Nullable Object value, String prefix, Set<String> paths) {
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> pruneValue(element, prefix, paths))
                    .toList();
        } else if (value instanceof Map<?, ?> object) {
            Map<Object, @Nullable Object> kept = new LinkedHashMap<>();
            object.forEach((key, member) -> {
                String below = prefix + key + ".";
                if (paths.stream().noneMatch(path -> below.startsWith(path + "."))) {
                    kept.put(key, pruneValue(member, below, paths));
                }
            });
            return kept;
        }
        return value;
    }
}
