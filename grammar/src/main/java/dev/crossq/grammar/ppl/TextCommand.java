package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;

/** The commands that take fields out of text. */
public sealed interface TextCommand extends Command {
    record Parse(Span span, Expression text, Word pattern) implements TextCommand {}

    record Grok(Span span, Expression text, Word pattern) implements TextCommand {}

    record Dissect(Span span, Expression text, Word pattern, Options options) implements TextCommand {}

    /** The field is among the options. */
    record Rex(Span span, Word pattern, Options options) implements TextCommand {}

    /** A path without {@code path=} is among the options too. */
    record Spath(Span span, Options options) implements TextCommand {}

    /** The field is among the options. */
    record Extract(Span span, List<Expression.Name> keys, Options options) implements TextCommand {}

    record Patterns(Span span, Expression text, List<Aliased> by, Options options) implements TextCommand {}
}
