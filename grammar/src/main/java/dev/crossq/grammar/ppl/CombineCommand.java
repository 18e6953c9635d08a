package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.SourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that bring in other rows. */
public sealed interface CombineCommand extends Command {
    /**
     * Either syntax of join.
     *
     * @param kind the words before {@code join}, if any; {@code type=}, {@code left=} and {@code right=} are options
     * @param fields the keys, when there is no condition; may be empty even then
     */
    record Join(
            Span span,
            @Nullable JoinKind kind,
            Options options,
            @Nullable Expression on,
            List<Expression.Name> fields,
            Dataset right)
            implements CombineCommand {}

    /** Each renaming leads from a field of the lookup index to one of the input. */
    record Lookup(Span span, SourceName index, List<Renaming> keys, boolean append, List<Renaming> outputs)
            implements CombineCommand {}

    /** Each of {@code on} is a field that both sides have, or a condition. */
    record LookupJoin(Span span, SourceName index, List<Expression> on) implements CombineCommand {}

    record Append(Span span, Pipeline subsearch) implements CombineCommand {}

    /** The subsearch is written without a source, and is given that of the pipeline around it. */
    record AppendCol(Span span, Options options, Pipeline subsearch) implements CombineCommand {}

    /** The commands have no source of their own. */
    record AppendPipe(Span span, List<Command> commands) implements CombineCommand {}

    record MultiSearch(Span span, List<Pipeline> subsearches) implements CombineCommand {}

    record Union(Span span, Options options, List<Dataset> datasets) implements CombineCommand {}

    /** {@code start} is one field, or constants. */
    record GraphLookup(
            Span span,
            SourceName index,
            List<Expression> start,
            Edge edge,
            @Nullable Expression filter,
            Options options,
            String output)
            implements CombineCommand {}

    record Edge(Expression.Name from, Expression.Name to, boolean bothWays) {}
}
