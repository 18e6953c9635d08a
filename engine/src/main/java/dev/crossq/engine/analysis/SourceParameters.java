package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.grammar.ast.SourceName;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills parameters into source names, as in {@code logs-$DAY}. */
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

    static String value(String name, Map<String, String> parameters) {
        String value = parameters.get(name);
        if (value == null) {
            throw QueryException.invalid(null, "$" + name + " has no value", "pass --param " + name + "=VALUE");
        }
        return value;
    }
}
