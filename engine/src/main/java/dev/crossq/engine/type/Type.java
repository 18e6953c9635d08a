package dev.crossq.engine.type;

import java.util.List;
import java.util.Map;

/**
 * The type of a column or expression. Any column read from a cluster may also hold a {@code List} of its type's values,
 * since no mapping says which fields hold arrays.
 */
public sealed interface Type permits Scalar, Type.Decimal, Type.Array, Type.Struct, Type.Dictionary, Type.Document {
    /** The name that mappings use for it, and results show. */
    String typeName();

    default boolean isIntegral() {
        return false;
    }

    default boolean isNumeric() {
        return false;
    }

    default boolean isString() {
        return false;
    }

    default boolean isTimestamp() {
        return false;
    }

    default boolean isTemporal() {
        return false;
    }

    /** Values are BigDecimal. */
    record Decimal(int precision, int scale) implements Type {
        public static final int MAX_PRECISION = 38;

        @Override
        public String typeName() {
            return "decimal";
        }

        @Override
        public boolean isNumeric() {
            return true;
        }
    }

    /** Values are List. */
    record Array(Type element) implements Type {
        @Override
        public String typeName() {
            return "array";
        }
    }

    /** An object with fixed members, as in Parquet. Values are Map. */
    record Struct(List<Member> members) implements Type {
        @Override
        public String typeName() {
            return "object";
        }
    }

    record Member(String name, Type type) {}

    /** Parquet's MAP. Values are Map, with the keys as text. */
    record Dictionary(Type key, Type value) implements Type {
        @Override
        public String typeName() {
            return "object";
        }
    }

    /**
     * A JSON value: usually an object, whose known members have types and which may have others. Values are Map, or
     * for {@link #JSON} also List, String, Boolean, Long, BigInteger and Double.
     */
    record Document(String typeName, Map<String, Type> members) implements Type {
        public static final Document JSON = new Document("object", Map.of());

        /** A document as it is stored. Its values keep their text. */
        public static final Document SOURCE = new Document("_source", Map.of());
    }
}
