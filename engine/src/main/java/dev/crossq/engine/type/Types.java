package dev.crossq.engine.type;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How types relate to each other and to their names. */
public final class Types {
    /** From here on, a double does not hold every integer. */
    public static final double LARGEST_EXACT_DOUBLE = 0x1p53;

    private static final Map<String, Type> BY_NAME = byName();

    private Types() {}

    private static Map<String, Type> byName() {
        Map<String, Type> names = new LinkedHashMap<>();
        BiConsumer<Type, String> add =
                (type, spellings) -> Arrays.stream(spellings.split(" ", -1)).forEach(name -> names.put(name, type));
        add.accept(Scalar.BOOLEAN, "boolean bool");
        add.accept(Scalar.BYTE, "byte tinyint");
        add.accept(Scalar.SHORT, "short smallint");
        add.accept(Scalar.INTEGER, "integer int int4");
        add.accept(Scalar.LONG, "long bigint signed int8 int64");
        add.accept(Scalar.UNSIGNED_LONG, "unsigned_long unsigned");
        add.accept(Scalar.FLOAT, "float real");
        add.accept(Scalar.DOUBLE, "double float8 float64");
        add.accept(new Type.Decimal(Type.Decimal.MAX_PRECISION, 9), "decimal numeric");
        add.accept(Scalar.KEYWORD, "string keyword varchar char");
        add.accept(Scalar.TEXT, "text");
        add.accept(Scalar.DATE, "date");
        add.accept(Scalar.TIME, "time");
        add.accept(Scalar.TIMESTAMP, "timestamp datetime timestamptz");
        add.accept(Scalar.TIMESTAMP_NANOS, "date_nanos");
        add.accept(Scalar.IP, "ip inet ipaddress");
        add.accept(Scalar.BINARY, "binary");
        add.accept(Type.Document.JSON, "json jsonb");
        return names;
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    /** The type that a cast names, such as {@code long} or {@code DECIMAL(10, 2)}; null if there is none. */
    public static @Nullable Type named(String name) {
        String[] words = name.strip().toLowerCase(Locale.ROOT).split("[\\s(),]+", 0);
        // DOUBLE PRECISION, UNSIGNED INTEGER and VARCHAR(20) say no more than their first word.
        boolean known = words.length > 0
                && Arrays.stream(words).skip(1).allMatch(word -> word.matches("\\d+|precision|int(eger)?|varying"));
        Type type = known ? BY_NAME.get(words[0]) : null;
        if (type instanceof Type.Decimal && words.length > 1) {
            if (!Arrays.stream(words).skip(1).allMatch(word -> word.matches("\\d{1,2}"))) {
                return null;
            }
            int precision = Integer.parseInt(words[1]);
            int scale = words.length > 2 ? Integer.parseInt(words[2]) : 0;
            return precision >= 1 && precision <= Type.Decimal.MAX_PRECISION && scale <= precision
                    ? new Type.Decimal(precision, scale)
                    : null;
        }
        return type;
    }

    /** The narrowest type that holds the values of both, or null if they conflict. */
    public static @Nullable Type widen(Type a, Type b) {
        if (a.equals(b) || b == Scalar.NULL) {
            return a;
        } else if (a == Scalar.NULL) {
            return b;
        } else if (a.isNumeric() && b.isNumeric()) {
            return widenNumbers(a, b);
        } else if (a.isString() && b.isString()) {
            return Scalar.TEXT;
        } else if (a.isTemporal() && b.isTemporal()) {
            return a == Scalar.TIMESTAMP_NANOS || b == Scalar.TIMESTAMP_NANOS
                    ? Scalar.TIMESTAMP_NANOS
                    : Scalar.TIMESTAMP;
        } else if (a instanceof Type.Array left && b instanceof Type.Array right) {
            Type element = widen(left.element(), right.element());
            return element == null ? null : new Type.Array(element);
        } else if (a instanceof Type.Document left && b instanceof Type.Document right) {
            Map<String, Type> members = new TreeMap<>(left.members());
            right.members()
                    .forEach((name, type) -> members.merge(
                            name, type, (x, y) -> Objects.requireNonNullElse(widen(x, y), Type.Document.JSON)));
            return new Type.Document(left.typeName(), members);
        }
        return isObject(a) && isObject(b) ? Type.Document.JSON : null;
    }

    /**
     * As {@link #widen}, for one field in two indices or files. Structs gain each other's members, as they do when a schema
     * grows, and a time of day takes no date, since none was stored.
     */
    public static @Nullable Type widenStored(Type a, Type b) {
        if (a.equals(b)) {
            return a;
        } else if (a instanceof Type.Array left && b instanceof Type.Array right) {
            Type element = widenStored(left.element(), right.element());
            return element == null ? null : new Type.Array(element);
        } else if (a instanceof Type.Struct left && b instanceof Type.Struct right) {
            Map<String, Type.Member> members = new LinkedHashMap<>();
            for (Type.Member member : Stream.concat(left.members().stream(), right.members().stream())
                    .toList()) {
                String key = member.name().toLowerCase(Locale.ROOT);
                Type.Member known = members.getOrDefault(key, member);
                Type both = widenStored(known.type(), member.type());
                if (both == null || !known.name().equals(member.name())) {
                    return Type.Document.JSON;
                }
                members.put(key, new Type.Member(member.name(), both));
            }
            return new Type.Struct(List.copyOf(members.values()));
        }
        return (a == Scalar.TIME && b.isTemporal()) || (b == Scalar.TIME && a.isTemporal()) ? null : widen(a, b);
    }

    /** The known members of an object, in order and in a map that the caller may change; none for any other type. */
    public static Map<String, Type> members(Type type) {
        Map<String, Type> members = new LinkedHashMap<>();
        if (type instanceof Type.Document document) {
            members.putAll(document.members());
        } else if (type instanceof Type.Struct struct) {
            struct.members().forEach(member -> members.put(member.name(), member.type()));
        }
        return members;
    }

    /** Visits a field, and then each known member below it by its dotted path. */
    public static void forEachPath(String path, Type type, BiConsumer<String, Type> visitor) {
        visitor.accept(path, type);
        members(type).forEach((name, member) -> forEachPath(path + "." + name, member, visitor));
    }

    public static boolean isObject(Type type) {
        return type instanceof Type.Document || type instanceof Type.Struct || type instanceof Type.Dictionary;
    }

    public static boolean isFloating(Type type) {
        return type == Scalar.FLOAT || type == Scalar.DOUBLE;
    }

    private static Type widenNumbers(Type a, Type b) {
        if (isFloating(a) || isFloating(b)) {
            return Scalar.DOUBLE;
        }
        if (a instanceof Scalar x && b instanceof Scalar y && x != Scalar.UNSIGNED_LONG && y != Scalar.UNSIGNED_LONG) {
            return x.compareTo(y) > 0 ? x : y;
        }
        Type.Decimal x = asDecimal(a);
        Type.Decimal y = asDecimal(b);
        int scale = Math.max(x.scale(), y.scale());
        int digits = Math.max(x.precision() - x.scale(), y.precision() - y.scale());
        return new Type.Decimal(Math.min(Type.Decimal.MAX_PRECISION, digits + scale), scale);
    }

    /** The decimal type that holds every value of an exact numeric type. */
    public static Type.Decimal asDecimal(Type exact) {
        return exact instanceof Type.Decimal decimal
                ? decimal
                : new Type.Decimal(maximum(exact).toString().length(), 0);
    }

    public static BigInteger minimum(Type integral) {
        return integral == Scalar.UNSIGNED_LONG
                ? BigInteger.ZERO
                : maximum(integral).not();
    }

    public static BigInteger maximum(Type integral) {
        int bits = integral == Scalar.BYTE
                ? 7
                : integral == Scalar.SHORT ? 15 : integral == Scalar.INTEGER ? 31 : integral == Scalar.LONG ? 63 : 64;
        return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    }

    /** Whether values keep their Java form and their meaning when they go from one type to the other. */
    public static boolean sameValues(Type from, Type to) {
        if (from.equals(to) || from == Scalar.NULL || (from.isString() && to.isString())) {
            return true;
        } else if (from instanceof Type.Array a && to instanceof Type.Array b) {
            return a.element() != Scalar.NULL && !a.element().isTimestamp() && sameValues(a.element(), b.element());
        }
        return (from instanceof Type.Document && to instanceof Type.Document)
                || (from == Scalar.TIMESTAMP && to == Scalar.TIMESTAMP_NANOS)
                || (from.isIntegral() && to.isIntegral() && to.equals(widen(from, to)));
    }
}
