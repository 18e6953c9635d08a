package dev.crossq.tests.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.type.ValueText;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The text of table cells: how values are written, and when a cell stands for a value. */
final class Cells {
    private static final Pattern CELL =
            Pattern.compile("\\s*(\"(?:\\\\.|[^\"\\\\])*+\"|[\\[{](?:\"(?:\\\\.|[^\"\\\\])*+\"|[^|])*+|[^|]*)\\s*\\|");
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("^$|^null$|^<any>$|^[\\s\"#~@\\[{]|^===|\\s$|[|\\p{Cntrl}]");

    private final ValueText values;

    Cells(ZoneId zone) {
        values = ValueText.plain(zone);
    }

    static List<String> split(String line) {
        return CELL.matcher(line + "|")
                .results()
                .map(cell -> cell.group(1).strip())
                .toList();
    }

    String write(Object value) {
        if (value == null) {
            return "null";
        }
        return value instanceof String text && NEEDS_QUOTES.matcher(text).find()
                ? values.json(text)
                : values.text(value);
    }

    boolean matches(String cell, Object value) {
        if (cell.equals("<any>") || cell.equals(write(value))) {
            return true;
        }
        if (value == null || cell.equals("null")) {
            return false;
        }
        try {
            if (value instanceof Number number) {
                return matchesNumber(cell, number);
            }
            if (value instanceof List || value instanceof Map) {
                return Json.parse(cell).equals(Cells::compareLeaves, Json.parse(values.json(value)));
            }
            return values.text(value)
                    .equals(cell.startsWith("\"") ? Json.parse(cell).asText() : cell);
        } catch (IOException | NumberFormatException notOfThatType) {
            return false;
        }
    }

    private static boolean matchesNumber(String cell, Number number) {
        if (cell.startsWith("~")) {
            BigDecimal rounded = new BigDecimal(cell.substring(1));
            return Math.abs(rounded.doubleValue() - number.doubleValue())
                    <= rounded.ulp().doubleValue() / 2;
        }
        if (number instanceof Double || number instanceof Float) {
            return close(Double.parseDouble(cell), number.doubleValue(), number instanceof Float ? 1e-6 : 1e-12);
        }
        return number instanceof BigDecimal decimal && new BigDecimal(cell).compareTo(decimal) == 0;
    }

    private static int compareLeaves(JsonNode expected, JsonNode actual) {
        return expected.equals(actual)
                        || (expected.isNumber()
                                && actual.isDouble()
                                && close(expected.asDouble(), actual.asDouble(), 1e-12))
                ? 0
                : 1;
    }

    /** The order of a sum's terms moves its last digits. */
    private static boolean close(double expected, double actual, double tolerance) {
        return Math.abs(expected - actual) <= tolerance * Math.abs(expected);
    }
}
