package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import java.util.List;

/** The filter of the {@code search} command, which has a logic of its own. */
public sealed interface SearchExpression {
    Span span();

    record And(Span span, List<SearchExpression> operands) implements SearchExpression {}

    record Or(Span span, List<SearchExpression> operands) implements SearchExpression {}

    record Not(Span span, SearchExpression operand) implements SearchExpression {}

    /** A word or phrase to look for in the default fields. */
    record Term(Span span, Word text) implements SearchExpression {}

    record Comparison(Span span, Expression.Name field, Operator operator, Word value) implements SearchExpression {}

    record In(Span span, Expression.Name field, List<Word> values) implements SearchExpression {}

    /** {@code earliest=} or {@code latest=}; {@code now()} is given as the word {@code now}. */
    record TimeBound(Span span, boolean earliest, Word time) implements SearchExpression {}

    /** An ordinary condition: one with a call or a subsearch in it. */
    record Condition(Span span, Expression expression) implements SearchExpression {}
}
