package dev.crossq.engine.function;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reaches into objects that are values, as opposed to fields that a scan can read by their path. */
public final class Members {
    private Members() {}

    /** The names that the type is known to have. */
    public static List<String> names(Type type) {
        if (type instanceof Type.Array array) {
            return names(array.element());
        }
        return List.copyOf(Types.members(type).keySet());
    }

    /** The value at a dotted path below {@code object}, or null if its type can have no such member. */
    public static @Nullable Expr at(Expr object, String path, Conversions conversions) {
        Type type = object.type();
        if (type instanceof Type.Array array) {
            if (array.element() instanceof Type.Document) {
                return at(new Expr.Spread(object), path, conversions);
            }
            Column element = Column.of("element", array.element());
            Expr member = at(element.ref(), path, conversions);
            return member == null
                    ? null
                    : Routine.sql("transform", "list_transform({0}, {1})")
                            .call(new Type.Array(member.type()), object, new Expr.Lambda(List.of(element), member));
        } else if (type instanceof Type.Document document) {
            return ofDocument(object, document, path, conversions);
        } else if (type instanceof Type.Dictionary dictionary) {
            return Routine.sql(
                            "entry",
                            "{0}[TRY_CAST({1} AS " + (dictionary.key().isIntegral() ? "BIGINT" : "VARCHAR") + ")]")
                    .call(dictionary.value(), object, Exprs.literal(path));
        } else if (type instanceof Type.Struct struct) {
            for (Type.Member member : struct.members()) {
                if (path.equals(member.name()) || path.startsWith(member.name() + ".")) {
                    Expr value = Routine.sql("member", "struct_extract({0}, {1})")
                            .call(member.type(), object, Exprs.literal(member.name()));
                    return path.equals(member.name())
                            ? value
                            : at(value, path.substring(member.name().length() + 1), conversions);
                }
            }
        }
        return null;
    }

    private static @Nullable Expr ofDocument(
            Expr object, Type.Document document, String path, Conversions conversions) {
        Type type = typeAt(document, path);
        if (type == null) {
            return null;
        }
        List<String> keys = List.of(path.split("\\.", -1));
        Routine members = Routine.java("member " + path, in -> {
            return valuesAt(in.get(0), keys).stream()
                    .map(value -> value == null ? null : conversions.convert(value, type))
                    .toList();
        });
        return new Expr.Spread(members.call(new Type.Array(type), new Expr.Elements(object)));
    }

    /** A key may itself hold dots, so a path can lead to several members. */
    private static @Nullable Type typeAt(Type type, String path) {
        if (!(type instanceof Type.Document document)) {
            return null;
        } else if (document.members().isEmpty()) {
            return Type.Document.JSON;
        }
        Type found = document.members().get(path);
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            Type member = document.members().get(path.substring(0, dot));
            Type below = member == null ? null : typeAt(member, path.substring(dot + 1));
            if (below != null) {
                found = found == null
                        ? below
                        : Objects.requireNonNullElse(Types.widen(found, below), Type.Document.JSON);
            }
        }
        return found;
    }

    /** The values at a path in plain JSON, however its keys are joined with dots. */
    public static List<@Nullable Object> valuesAt(@Nullable Object json, List<String> keys) {
        List<@Nullable Object> values = new ArrayList<>();
        collect(json, keys, values);
        return values;
    }

    private static void collect(@Nullable Object value, List<String> keys, List<@Nullable Object> found) {
        if (value instanceof List<?> elements) {
            elements.forEach(element -> collect(element, keys, found));
        } else if (keys.isEmpty() && value != null) {
            found.add(value);
        } else if (value instanceof Map<?, ?> object) {
            for (int length = 1; length <= keys.size(); length++) {
                collect(
                        object.get(String.join(".", keys.subList(0, length))),
                        keys.subList(length, keys.size()),
                        found);
            }
        }
    }
}
