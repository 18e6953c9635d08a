package dev.crossq.engine.local;

import dev.crossq.engine.QueryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a {@link Routine.Template}. */
final class Templates {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d+|\\d*\\*|distinct|order|tail)}");
    private static final Pattern PLAIN_CALL = Pattern.compile("(\\w+\\()(.*)\\)", Pattern.DOTALL);
    /** An argument longer than this is not written twice, since nested calls would double it again and again. */
    private static final int LONGEST_REPEATED = 2_000;

    /** What DuckDB expands into SQL that names an argument twice. */
    private static final Pattern COPYING = Pattern.compile("nullif\\(|split_part\\(|array_to_string\\(| BETWEEN ");

    private Templates() {}

    /** An argument whose index {@code isRandom} is computed once, however often the template names it. */
    static String scalar(String template, List<String> arguments, IntPredicate isRandom) {
        for (int i = 0; i < arguments.size(); i++) {
            String placeholder = "{" + i + "}";
            String argument = arguments.get(i);
            boolean repeated = template.indexOf(placeholder) != template.lastIndexOf(placeholder)
                    || COPYING.matcher(template).find();
            if (repeated && (isCostly(argument) || isRandom.test(i)) && !argument.startsWith("lambda ")) {
                List<String> bound = new ArrayList<>(arguments);
                String variable = "a" + i + "_" + argument.length();
                bound.set(i, variable);
                int done = i;
                return "list_transform([" + argument + "], lambda " + variable + ": "
                        + scalar(template, bound, other -> other != done && isRandom.test(other)) + ")[1]";
            }
        }
        return fill(template, arguments, Map.of());
    }

    private static boolean isCostly(String argument) {
        return argument.length() > LONGEST_REPEATED
                || COPYING.matcher(argument).results().count() > 3;
    }

    /** Fills a template of one argument that is not random. */
    static String of(String template, String argument) {
        return scalar(template, List.of(argument), unused -> false);
    }

    static String aggregate(String template, List<String> arguments, boolean distinct, String order, String tail) {
        String whole = template.contains("{tail}")
                ? template
                : PLAIN_CALL.matcher(template).replaceFirst("$1{distinct}$2{order}){tail}");
        if (distinct && !whole.contains("{distinct}") && !whole.contains("DISTINCT")) {
            throw QueryException.invalid("this aggregate does not take DISTINCT");
        }
        return fill(whole, arguments, Map.of("distinct", distinct ? "DISTINCT " : "", "order", order, "tail", tail));
    }

    private static String fill(String template, List<String> arguments, Map<String, String> clauses) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> {
            String key = found.group(1);
            if (key.endsWith("*")) {
                int first = key.length() == 1 ? 0 : Integer.parseInt(key.substring(0, key.length() - 1));
                return Matcher.quoteReplacement(
                        String.join(", ", arguments.subList(Math.min(first, arguments.size()), arguments.size())));
            }
            return Matcher.quoteReplacement(
                    Character.isDigit(key.charAt(0))
                            ? arguments.get(Integer.parseInt(key))
                            : clauses.getOrDefault(key, ""));
        });
    }
}
