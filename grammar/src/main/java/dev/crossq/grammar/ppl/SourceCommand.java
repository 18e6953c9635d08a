package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import org.jspecify.annotations.Nullable;

/** The commands that can only begin a pipeline. */
public sealed interface SourceCommand extends Command {
    /** {@code search}, {@code source=} and {@code from}; also {@code describe} and {@code show}, as the dataset's query. */
    record Search(Span span, Dataset source, @Nullable SearchExpression filter) implements SourceCommand {}

    record MakeResults(Span span, Options options) implements SourceCommand {}
}
