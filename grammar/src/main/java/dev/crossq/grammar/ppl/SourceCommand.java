package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that can only begin a pipeline. */
public sealed interface SourceCommand extends Command {
    /** {@code search}, {@code source=} and {@code from}; also {@code describe} and {@code show}, as the dataset's query. */
    record Search(Span span, Dataset source, @Nullable SearchExpression filter) implements SourceCommand {}

    /** One row of constants. */
    record Row(Span span, List<FieldCommand.Assignment> assignments) implements SourceCommand {}

    record MakeResults(Span span, Options options) implements SourceCommand {}
}
