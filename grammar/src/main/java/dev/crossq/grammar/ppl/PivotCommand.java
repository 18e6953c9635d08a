package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that turn values into columns. */
public sealed interface PivotCommand extends Command {
    /** The row split comes first, then the column split. {@code limit=top 5} is given as {@code top5}. */
    record Chart(Span span, Options options, Aliased aggregate, List<Split> splits) implements PivotCommand {}

    record TimeChart(Span span, Options options, List<Aliased> aggregates, Expression.@Nullable Name by)
            implements PivotCommand {}

    /** The length is one word: {@code 2week} or {@code day}. */
    record TimeWrap(Span span, Word length, Options options) implements PivotCommand {}

    record Transpose(Span span, @Nullable Word rows, Options options) implements PivotCommand {}

    record XySeries(
            Span span,
            Options options,
            Expression.Name x,
            Expression.Name y,
            List<Word> values,
            List<Expression.Name> data)
            implements PivotCommand {}

    /** A field of {@code chart}, with those options of {@code bin} that follow it. */
    record Split(Aliased field, Options options) {}
}
