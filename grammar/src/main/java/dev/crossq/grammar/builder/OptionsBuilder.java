package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.generated.QueryParser.OptionContext;
import dev.crossq.grammar.generated.QueryParser.WordContext;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import dev.crossq.grammar.token.Tokens;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Gathers the options of one command. */
final class OptionsBuilder {
    private final Map<String, Options.Option> byName = new LinkedHashMap<>();

    static Options options(List<OptionContext> rules) {
        return new OptionsBuilder().addAll(rules).build();
    }

    OptionsBuilder addAll(List<OptionContext> rules) {
        for (OptionContext rule : rules) {
            add(rule.start, word(rule.word()));
        }
        return this;
    }

    OptionsBuilder add(Token name, Word value) {
        return add(lowerCase(name), Tokens.span(name), value);
    }

    OptionsBuilder add(String name, Span span, Word value) {
        if (byName.put(name, new Options.Option(span, value)) != null) {
            throw new SyntaxException(span, "the option '" + name + "' is given twice", null);
        }
        return this;
    }

    /** A value written in two parts, such as {@code 1 day}, as one word. */
    static Word joined(WordContext first, @Nullable Token second) {
        return second == null
                ? word(first)
                : new Word(span(first.start, second), text(first.start) + text(second), Word.Kind.BARE);
    }

    Options build() {
        return new Options(Collections.unmodifiableMap(byName));
    }
}
