package dev.crossq.engine.file;

import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type as DuckDB reads it from Parquet.
 *
 * @param kind DuckDB's name for it, without parameters
 * @param label its name as a member of a struct
 * @param parts a list's element, a map's key and value, or a struct's members
 * @param type the engine's type for it
 */
record StoredType(String kind, String label, List<StoredType> parts, Type type) {
    /** Reads a type as DuckDB prints it. {@code instants} says of each timestamp with no zone in it whether it counts as UTC. */
    static StoredType parse(String text, Deque<Boolean> instants) {
        return new Parser(text, instants).type("");
    }

    private static final class Parser {
        private static final Pattern KIND = Pattern.compile("[^(),\\[]+");
        private static final Pattern LABEL = Pattern.compile("(\"[^\"]*+\")++ |\\S+ ");
        private static final Pattern PARAMETERS = Pattern.compile("\\((?:'[^']*+'|[^)'])*+\\)");
        private final String text;
        private final Deque<Boolean> instants;
        private int at;

        Parser(String text, Deque<Boolean> instants) {
            this.text = text;
            this.instants = instants;
        }

        StoredType type(String label) {
            String kind = take(KIND);
            List<StoredType> parts = new ArrayList<>();
            Type type;
            if (kind.equals("STRUCT") || kind.equals("MAP")) {
                while (skip("(") || skip(", ")) {
                    parts.add(type(kind.equals("MAP") ? "" : label()));
                }
                skip(")");
                type = kind.equals("MAP")
                        ? new Type.Dictionary(parts.get(0).type(), parts.get(1).type())
                        : new Type.Struct(parts.stream()
                                .map(part -> new Type.Member(part.label(), part.type()))
                                .toList());
            } else {
                String parameters = take(PARAMETERS);
                type = kind.equals("DECIMAL") ? Objects.requireNonNull(Types.named(kind + parameters)) : scalar(kind);
            }
            boolean instant = kind.matches("TIMESTAMP(_\\w+)?") && Boolean.TRUE.equals(instants.poll());
            StoredType stored = new StoredType(instant ? "TIMESTAMP WITH TIME ZONE" : kind, label, parts, type);
            while (skip("[]")) {
                stored = new StoredType("LIST", label, List.of(stored), new Type.Array(stored.type()));
            }
            return stored;
        }

        private String label() {
            String label = take(LABEL).stripTrailing();
            return label.startsWith("\"")
                    ? label.substring(1, label.length() - 1).replace("\"\"", "\"")
                    : label;
        }

        private boolean skip(String word) {
            boolean found = text.startsWith(word, at);
            at += found ? word.length() : 0;
            return found;
        }

        private String take(Pattern pattern) {
            Matcher found = pattern.matcher(text).region(at, text.length());
            if (!found.lookingAt()) {
                return "";
            }
            at = found.end();
            return found.group();
        }
    }

    /** What the engine has no type for, such as a UUID or an interval, is text. */
    private static Type scalar(String kind) {
        return switch (kind) {
            case "\"NULL\"" -> Scalar.NULL;
            case "BOOLEAN" -> Scalar.BOOLEAN;
            case "TINYINT" -> Scalar.BYTE;
            case "SMALLINT", "UTINYINT" -> Scalar.SHORT;
            case "INTEGER", "USMALLINT" -> Scalar.INTEGER;
            case "BIGINT", "UINTEGER" -> Scalar.LONG;
            case "UBIGINT" -> Scalar.UNSIGNED_LONG;
            case "FLOAT" -> Scalar.FLOAT;
            case "DOUBLE" -> Scalar.DOUBLE;
            case "DATE" -> Scalar.DATE;
            case "TIME", "TIME_NS", "TIME WITH TIME ZONE" -> Scalar.TIME;
            case "TIMESTAMP", "TIMESTAMP_MS", "TIMESTAMP_S", "TIMESTAMP WITH TIME ZONE" -> Scalar.TIMESTAMP;
            case "TIMESTAMP_NS", "TIMESTAMPTZ_NS" -> Scalar.TIMESTAMP_NANOS;
            case "BLOB" -> Scalar.BINARY;
            case "JSON", "VARIANT" -> Type.Document.JSON;
            default -> Scalar.KEYWORD;
        };
    }
}
