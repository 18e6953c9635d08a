package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.SyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code name=value} options of a command, by lower-case name. A wrong name or value is a syntax error. */
public record Options(Map<String, Option> byName) {
    /** The span is that of the name. */
    public record Option(Span span, Word value) {}

    /** Refuses any option but these, which are in lower case. */
    public Options allow(String command, String... names) {
        List<String> known = List.of(names);
        for (Map.Entry<String, Option> entry : byName.entrySet()) {
            if (!known.contains(entry.getKey())) {
                throw new SyntaxException(
                        entry.getValue().span(),
                        command + " has no option '" + entry.getKey() + "'",
                        known.isEmpty() ? null : suggest(entry.getKey(), known));
            }
        }
        return this;
    }

    public @Nullable Word get(String name) {
        Option option = byName.get(name);
        return option == null ? null : option.value();
    }

    public String text(String name, String otherwise) {
        Word value = get(name);
        return value == null ? otherwise : value.text();
    }

    public boolean flag(String name, boolean otherwise) {
        return switch (text(name, "").toLowerCase(Locale.ROOT)) {
            case "t" -> true;
            case "f" -> false;
            default -> Boolean.parseBoolean(choice(name, String.valueOf(otherwise), "true", "false"));
        };
    }

    public long integer(String name, long otherwise, long min, long max) {
        Word value = get(name);
        return value == null ? otherwise : value.asInteger(name, min, max);
    }

    /** One of the choices, which are in lower case. */
    public String choice(String name, String otherwise, String... choices) {
        Word value = get(name);
        if (value == null) {
            return otherwise;
        }
        String chosen = value.text().toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(chosen)) {
            throw new SyntaxException(
                    value.span(), name + " cannot be '" + value.text() + "'", suggest(chosen, List.of(choices)));
        }
        return chosen;
    }

    private static String suggest(String word, List<String> known) {
        return Objects.requireNonNullElse(
                Suggestions.didYouMean(word, known), "use one of: " + String.join(", ", known));
    }
}
