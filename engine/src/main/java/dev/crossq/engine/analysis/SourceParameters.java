package dev.crossq.engine.analysis;

import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import dev.crossq.grammar.ast.SourceName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads parameters, and fills them into source names, as in {@code logs-$DAY}. */
public final class SourceParameters {
    private static final Pattern PARAMETER = Pattern.compile("\\$([A-Za-z_]\\w*)");
    private static final Pattern HARMLESS = Pattern.compile("[\\p{L}\\p{N}._-]+");

    private SourceParameters() {}

    public static SourceName fill(SourceName name, Map<String, String> parameters) {
        String text = PARAMETER.matcher(name.text()).replaceAll(found -> {
            if (name.quoted() && !parameters.containsKey(found.group(1))) {
                return Matcher.quoteReplacement(found.group());
            }
            String value = value(found.group(1), parameters);
            if (!HARMLESS.matcher(value).matches()) {
                throw QueryException.invalid(
                        "in a source name, " + found.group() + " may hold only letters, digits and ._-");
            }
            return value;
        });
        return new SourceName(name.span(), text, name.quoted());
    }

    /** The values that a parameter stands for after IN: {@code a,b}, or a JSON array if they hold commas. */
    static List<String> values(String name, Map<String, String> parameters) {
        String text = value(name, parameters);
        if (!text.startsWith("[") || !text.endsWith("]")) {
            return text.contains(",")
                    ? Stream.of(text.split(",", -1)).map(String::strip).toList()
                    : List.of(text);
        }
        try {
            List<String> values = new ArrayList<>();
            Json.parse(text).forEach(element -> values.add(element.asText()));
            return values;
        } catch (IOException e) {
            throw QueryException.invalid(null, "$" + name + " is not a JSON array", "write a,b or [\"a\",\"b\"]");
        }
    }

    static String value(String name, Map<String, String> parameters) {
        String value = parameters.get(name);
        if (value == null) {
            throw QueryException.invalid(null, "$" + name + " has no value", "pass --param " + name + "=VALUE");
        }
        return value;
    }
}
