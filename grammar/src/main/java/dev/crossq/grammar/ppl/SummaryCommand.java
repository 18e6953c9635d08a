package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SortItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that aggregate. An aggregate written as a bare {@code count} or {@code c} is given as a call. */
public sealed interface SummaryCommand extends Command {
    record Stats(Span span, Options options, List<Aliased> aggregates, List<Aliased> by) implements SummaryCommand {}

    record EventStats(Span span, Options options, List<Aliased> aggregates, List<Aliased> by)
            implements SummaryCommand {}

    record StreamStats(
            Span span,
            Options options,
            @Nullable Expression resetBefore,
            @Nullable Expression resetAfter,
            List<Aliased> aggregates,
            List<Aliased> by)
            implements SummaryCommand {}

    /** Also {@code rare}. A number without {@code limit=} is among the options too. */
    record Top(Span span, boolean rare, Options options, List<Expression.Name> fields, List<Expression.Name> by)
            implements SummaryCommand {}

    /** Each average is a call such as {@code sma(3, field)}. */
    record Trendline(Span span, @Nullable SortItem order, List<Aliased> averages) implements SummaryCommand {}

    record FieldSummary(Span span, List<Expression.Name> fields, Options options) implements SummaryCommand {}

    record Contrast(Span span, Expression condition) implements SummaryCommand {}

    record AddTotals(Span span, List<Expression.Name> fields, Options options) implements SummaryCommand {}

    record AddColTotals(Span span, List<Expression.Name> fields, Options options) implements SummaryCommand {}
}
