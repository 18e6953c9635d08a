package dev.crossq.engine.ppl;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes members out of objects. */
public final class ObjectPruning {
    private ObjectPruning() {}

    /** Takes the members with these dotted names out of the visible objects. */
    public static Relation without(Relation input, Collection<String> names, Analysis analysis) {
        Relation rows = input;
        for (Scope.Field field : input.scope().visible()) {
            if (!Types.isObject(field.type())) {
                continue;
            }
            String prefix = field.name() + ".";
            Set<String> paths = names.stream()
                    .filter(name -> name.startsWith(prefix))
                    .map(name -> name.substring(prefix.length()))
                    .collect(Collectors.toCollection(TreeSet::new));
            if (!paths.isEmpty()) {
                rows = rows.set(field.name(), without(field.ref(), paths));
                analysis.notePruned(
                        rows.scope().named(field.name()).orElseThrow().column(), field.column(), paths);
            }
        }
        return rows;
    }

    /** Takes out each member that a command has just given a new value, so that the old one does not show beside it. */
    public static Relation withoutReplaced(Relation before, Relation after, Analysis analysis) {
        Set<Scope.Field> old = new HashSet<>(before.scope().fields());
        return without(
                after,
                after.scope().visible().stream()
                        .filter(field -> !old.contains(field))
                        .map(Scope.Field::name)
                        .filter(name -> name.contains(".")
                                && Fields.analyzer(before, analysis).find(name) != null)
                        .toList(),
                analysis);
    }

    private static Expr without(Expr object, Set<String> paths) {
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
