package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that add, change, rename or drop fields. A name may hold {@code *} where the command takes patterns. */
public sealed interface FieldCommand extends Command {
    /** Also {@code fieldformat}, whose dots are CONCAT operations. */
    record Eval(Span span, List<Assignment> assignments) implements FieldCommand {}

    /** Also {@code table}, {@code keep} and {@code drop}. */
    record Fields(Span span, boolean remove, List<Expression.Name> patterns) implements FieldCommand {}

    /** The METADATA of ES|QL's FROM. */
    record ShowMetadata(Span span, List<Expression.Name> fields) implements FieldCommand {}

    record Rename(Span span, List<Renaming> renamings) implements FieldCommand {}

    record Insist(Span span, List<Insisted> fields) implements FieldCommand {}

    /** A value for each listed field, or else one for all fields. */
    record FillNull(
            Span span, List<Assignment> fields, @Nullable Expression forAll) implements FieldCommand {}

    /** Each conversion is a call such as {@code auto(field)}. */
    record Convert(Span span, Options options, List<Aliased> conversions) implements FieldCommand {}

    record Replace(Span span, List<Replacement> replacements, List<Expression.Name> fields) implements FieldCommand {}

    /** A target is a name, a string or a call. Placeholders such as {@code <<FIELD>>} stay in the body's names. */
    record Foreach(Span span, Options options, List<Expression> targets, List<Assignment> body)
            implements FieldCommand {}

    record Bin(
            Span span,
            Expression.Name field,
            Options options,
            @Nullable String alias) implements FieldCommand {}

    record Assignment(Expression.Name field, Expression value) {}

    record Insisted(
            Span span, Expression.Name field, @Nullable String type) {}

    record Replacement(Word pattern, Word with) {}
}
