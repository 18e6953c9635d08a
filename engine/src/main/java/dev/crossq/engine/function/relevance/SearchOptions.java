package dev.crossq.engine.function.relevance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code name=value} arguments of a relevance function. */
final class SearchOptions {
    private SearchOptions() {}

    private static final Set<String> LOWER_CASE_VALUES = Set.of("type", "rewrite", "fuzzy_rewrite");

    /** The index of the first option, or the number of arguments if there is none. */
    static int start(CallSite call) {
        return IntStream.range(0, call.size())
                .filter(i -> nameOf(call.syntax(i)) != null)
                .findFirst()
                .orElse(call.size());
    }

    /** The options by the names that the cluster knows; {@code allowed} has those, with spaces between. */
    static ObjectNode read(CallSite call, String allowed) {
        List<String> known = Arrays.stream(allowed.split(" ", -1)).sorted().toList();
        ObjectNode options = Json.object();
        for (int i = start(call); i < call.size(); i++) {
            String given = nameOf(call.syntax(i));
            if (given == null || !(call.syntax(i) instanceof Expression.Operation option)) {
                throw call.error("after an option of " + call.name() + ", only options can follow", "write name=value");
            }
            String name = given.equals("auto_generate_synonyms_phrase") ? given + "_query" : given;
            if (!known.contains(name)) {
                throw QueryException.invalid(
                        option.operands().get(0).span(),
                        call.name() + " has no option '" + given + "'",
                        Objects.requireNonNullElse(
                                Suggestions.didYouMean(given, known), "it has " + String.join(", ", known)));
            } else if (options.has(name)) {
                throw QueryException.invalid(option.span(), "the option '" + given + "' is given twice");
            }
            String value = valueOf(call, name, option.operands().get(1));
            options.put(name, LOWER_CASE_VALUES.contains(name) ? value.toLowerCase(Locale.ROOT) : value);
        }
        return options;
    }

    /** A name written bare or in quotes; null for anything else. */
    static @Nullable String word(@Nullable Expression syntax) {
        if (syntax instanceof Expression.Name name) {
            return name.path();
        }
        return syntax instanceof Expression.Literal literal && literal.value() instanceof String text ? text : null;
    }

    private static @Nullable String nameOf(@Nullable Expression syntax) {
        String name = syntax instanceof Expression.Operation operation && operation.operator() == Operator.EQUAL
                ? word(operation.operands().get(0))
                : null;
        return name == null ? null : name.toLowerCase(Locale.ROOT);
    }

    /** Clusters read numbers and booleans from strings too. */
    private static String valueOf(CallSite call, String name, Expression syntax) {
        if (syntax instanceof Expression.FieldList list) {
            return String.join(",", list.fields());
        } else if (syntax instanceof Expression.Name word) {
            return word.path();
        }
        if (call.constant(call.typing().coerce(call.analyze(syntax), Scalar.KEYWORD), "the option " + name)
                        .value()
                instanceof String text) {
            return text;
        }
        throw QueryException.invalid(syntax.span(), "the option '" + name + "' must not be null");
    }
}
