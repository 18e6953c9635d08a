package dev.crossq.engine.ppl.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows written into a query as CSV or JSON. A row leaves out its nulls. */
record InlineTable(Map<String, Type> types, List<Map<String, Object>> rows) {
    /** A quoted or a bare cell, and what ends it. */
    private static final Pattern CELL =
            Pattern.compile("[ \\t]*+(?:\"((?:[^\"]++|\"\")*+)\"[ \\t]*+|(?!\")([^,\\r\\n]*+))(,|\\R|\\z)");

    static InlineTable ofJson(String text) {
        JsonNode objects;
        try {
            objects = Json.parse(text);
        } catch (IOException e) {
            throw QueryException.invalid("the data is not valid JSON");
        }
        if (!objects.isArray() || !objects.valueStream().allMatch(JsonNode::isObject)) {
            throw QueryException.invalid("the data must be a JSON array of objects");
        }
        Map<String, Type> types = new LinkedHashMap<>();
        List<Map<String, Object>> rows = new ArrayList<>();
        for (JsonNode object : objects) {
            Map<String, Object> row = new HashMap<>();
            for (Map.Entry<String, JsonNode> member : object.properties()) {
                JsonNode value = member.getValue();
                types.merge(
                        member.getKey(),
                        Scalar.ofJson(Json.plain(value)),
                        (a, b) -> Objects.requireNonNullElse(Types.widen(a, b), Scalar.KEYWORD));
                if (!value.isNull()) {
                    row.put(member.getKey(), value.isContainerNode() ? Json.text(value) : value.asText());
                }
            }
            rows.add(row);
        }
        return new InlineTable(types, rows);
    }

    static InlineTable ofCsv(String text) {
        List<List<String>> lines = csvLines(text);
        if (lines.isEmpty()) {
            throw QueryException.invalid("the data must begin with a header line");
        }
        Map<String, Type> types = new LinkedHashMap<>();
        for (String heading : lines.get(0)) {
            int colon = heading.lastIndexOf(':');
            Type declared = colon < 0 ? null : Types.named(heading.substring(colon + 1));
            String name =
                    declared == null ? heading : heading.substring(0, colon).strip();
            if (name.isEmpty() || types.put(name, Objects.requireNonNullElse(declared, Scalar.KEYWORD)) != null) {
                throw QueryException.invalid(
                        name.isEmpty()
                                ? "a column of the data has no name"
                                : "two columns of the data are named '" + name + "'");
            }
        }
        List<String> names = List.copyOf(types.keySet());
        List<Map<String, Object>> rows = new ArrayList<>();
        for (List<String> cells : lines.subList(1, lines.size())) {
            if (cells.size() > names.size()) {
                throw QueryException.invalid(
                        "row " + (rows.size() + 1) + " of the data has more cells than the header");
            }
            rows.add(IntStream.range(0, cells.size())
                    .filter(i -> !cells.get(i).isEmpty())
                    .boxed()
                    .collect(Collectors.toMap(names::get, cells::get)));
        }
        return new InlineTable(types, rows);
    }

    private static List<List<String>> csvLines(String text) {
        List<List<String>> lines = new ArrayList<>();
        List<String> line = new ArrayList<>();
        Matcher cell = CELL.matcher(text);
        for (int at = 0; at < text.length() || !line.isEmpty(); at = cell.end()) {
            if (!cell.region(at, text.length()).lookingAt()) {
                throw QueryException.invalid("a quoted cell of the data does not end before its comma or line break");
            }
            line.add(
                    cell.group(1) != null
                            ? cell.group(1).replace("\"\"", "\"")
                            : cell.group(2).strip());
            if (!cell.group(3).equals(",")) {
                if (!line.equals(List.of(""))) {
                    lines.add(List.copyOf(line));
                }
                line.clear();
            }
        }
        return lines;
    }

    Relation toRelation(Conversions conversions, @Nullable Scope outer) {
        List<Column> columns = types.entrySet().stream()
                .map(column -> Column.of(column.getKey(), column.getValue()))
                .toList();
        List<@Nullable Object[]> values = new ArrayList<>();
        for (Map<String, Object> row : rows) {
            values.add(columns.stream()
                    .map(column -> convert(row.get(column.name()), column, conversions))
                    .toArray());
        }
        return Relation.values(columns, values, outer);
    }

    private static @Nullable Object convert(@Nullable Object value, Column column, Conversions conversions) {
        Object converted = value == null ? null : conversions.convert(value, column.type());
        if (value != null && converted == null) {
            throw QueryException.invalid(
                    conversions.failure(value, column.type()) + " in the column '" + column.name() + "'");
        }
        return converted;
    }
}
