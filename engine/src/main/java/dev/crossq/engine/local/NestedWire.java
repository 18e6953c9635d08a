package dev.crossq.engine.local;

import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array, struct or map in the form that crosses as JSON: lists and objects whose leaves are carriers. */
interface NestedWire {
    /** The DuckDB type of that form. */
    String shape();

    String encode(String sql);

    String decode(String sql);

    Object send(Object value);

    /** From plain JSON. */
    Object receive(Object json);

    static NestedWire of(Type type, int depth) {
        if (type instanceof Type.Array array) {
            return new OfArray(of(array.element(), depth + 1), "w" + depth);
        } else if (type instanceof Type.Struct struct) {
            return new OfStruct(
                    struct.members().stream().map(Type.Member::name).toList(),
                    struct.members().stream()
                            .map(member -> of(member.type(), depth + 1))
                            .toList(),
                    "w" + depth);
        } else if (type instanceof Type.Dictionary map) {
            Type entry =
                    new Type.Struct(List.of(new Type.Member("key", map.key()), new Type.Member("value", map.value())));
            return new OfDictionary(of(new Type.Array(entry), depth), map.key());
        }
        return new Leaf(Wire.of(type));
    }

    private static @Nullable Object sendNullable(NestedWire wire, @Nullable Object value) {
        return value == null ? null : wire.send(value);
    }

    private static @Nullable Object receiveNullable(NestedWire wire, @Nullable Object json) {
        return json == null ? null : wire.receive(json);
    }

    record Leaf(Wire wire) implements NestedWire {
        @Override
        public String shape() {
            return wire.carrier().name();
        }

        @Override
        public String encode(String sql) {
            return wire.encode(sql);
        }

        @Override
        public String decode(String sql) {
            return wire.decode(sql);
        }

        /** DuckDB would read a huge JSON number through a double. */
        @Override
        public Object send(Object value) {
            Object sent = wire.send(value);
            return sent instanceof BigInteger ? sent.toString() : sent;
        }

        @Override
        public Object receive(Object json) {
            return wire.receiver()
                    .apply(
                            switch (wire.carrier()) {
                                case BOOLEAN, BIGINT, VARCHAR -> json;
                                case UBIGINT, HUGEINT, UHUGEINT -> new BigInteger(json.toString());
                                case FLOAT -> ((Number) json).floatValue();
                                case DOUBLE -> ((Number) json).doubleValue();
                            });
        }
    }

    record OfArray(NestedWire element, String variable) implements NestedWire {
        @Override
        public String shape() {
            return element.shape() + "[]";
        }

        @Override
        public String encode(String sql) {
            return each(sql, element.encode(variable));
        }

        @Override
        public String decode(String sql) {
            return each(sql, element.decode(variable));
        }

        private String each(String list, String body) {
            return SqlText.eachElement(list, variable, body);
        }

        @Override
        public Object send(Object value) {
            return ((List<?>) value)
                    .stream().map(item -> sendNullable(element, item)).toList();
        }

        @Override
        public Object receive(Object json) {
            return ((List<?>) json)
                    .stream().map(item -> receiveNullable(element, item)).toList();
        }
    }

    /** Members cross by position. */
    record OfStruct(List<String> names, List<NestedWire> members, String variable) implements NestedWire {
        @Override
        public String shape() {
            return "STRUCT(" + join(i -> "m" + i + " " + members.get(i).shape()) + ")";
        }

        @Override
        public String encode(String sql) {
            return pack(sql, i -> "m" + i + " := " + members.get(i).encode(member(i)));
        }

        @Override
        public String decode(String sql) {
            return pack(
                    sql,
                    i -> SqlText.identifier(names.get(i)) + " := "
                            + members.get(i).decode(member(i)));
        }

        private String member(int index) {
            return "struct_extract_at(" + variable + ", " + (index + 1) + ")";
        }

        private String pack(String sql, IntFunction<String> member) {
            return "list_transform([" + sql + "], lambda " + variable + ": CASE WHEN " + variable
                    + " IS NOT NULL THEN struct_pack(" + join(member) + ") END)[1]";
        }

        private String join(IntFunction<String> member) {
            return IntStream.range(0, names.size()).mapToObj(member).collect(Collectors.joining(", "));
        }

        @Override
        public Object send(Object value) {
            Map<String, @Nullable Object> sent = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                sent.put("m" + i, sendNullable(members.get(i), ((Map<?, ?>) value).get(names.get(i))));
            }
            return sent;
        }

        @Override
        public Object receive(Object json) {
            Map<String, @Nullable Object> received = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                received.put(names.get(i), receiveNullable(members.get(i), ((Map<?, ?>) json).get("m" + i)));
            }
            return received;
        }
    }

    record OfDictionary(NestedWire entries, Type key) implements NestedWire {
        @Override
        public String shape() {
            return entries.shape();
        }

        @Override
        public String encode(String sql) {
            return entries.encode("map_entries(" + sql + ")");
        }

        @Override
        public String decode(String sql) {
            return "map_from_entries(" + entries.decode(sql) + ")";
        }

        @Override
        public Object send(Object value) {
            List<Object> pairs = new ArrayList<>();
            ((Map<?, ?>) value).forEach((name, item) -> {
                Map<String, @Nullable Object> pair = new HashMap<>();
                pair.put("key", Documents.UTC.convert(name, key));
                pair.put("value", item);
                pairs.add(pair);
            });
            return entries.send(pairs);
        }

        @Override
        public Object receive(Object json) {
            Map<String, @Nullable Object> received = new LinkedHashMap<>();
            for (Object entry : (List<?>) entries.receive(json)) {
                Map<?, ?> pair = (Map<?, ?>) entry;
                received.put(
                        String.valueOf(Documents.UTC.convert(Objects.requireNonNull(pair.get("key")), Scalar.KEYWORD)),
                        pair.get("value"));
            }
            return received;
        }
    }
}
