package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.count;
import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.fields;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser.DedupContext;
import dev.crossq.grammar.generated.QueryParser.HeadContext;
import dev.crossq.grammar.generated.QueryParser.RegexContext;
import dev.crossq.grammar.generated.QueryParser.ReverseContext;
import dev.crossq.grammar.generated.QueryParser.SampleContext;
import dev.crossq.grammar.generated.QueryParser.SortContext;
import dev.crossq.grammar.generated.QueryParser.TailContext;
import dev.crossq.grammar.generated.QueryParser.WhereContext;
import dev.crossq.grammar.generated.QueryParser.WordContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.RowCommand;

/** Builds each {@link RowCommand}. */
final class RowCommandBuilder extends QueryParserBaseVisitor<Command> {
    private static final long DEFAULT_HEAD = 10;

    private final ExpressionBuilder expressions;

    RowCommandBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    @Override
    public Command visitWhere(WhereContext rule) {
        return new RowCommand.Where(span(rule), expressions.build(rule.expression()));
    }

    @Override
    public Command visitSort(SortContext rule) {
        boolean all = rule.NUMBER() == null
                || (rule.SIGN() != null && rule.SIGN().getText().equals("-"));
        long count = all ? 0 : word(rule.NUMBER().getSymbol()).asInteger("a number of rows", 0, Long.MAX_VALUE);
        return new RowCommand.Sort(span(rule), count, map(rule.sortItem(), expressions::sortItem));
    }

    @Override
    public Command visitHead(HeadContext rule) {
        if (rule.OPTION() != null && !rule.OPTION().getText().equalsIgnoreCase("limit")) {
            throw unexpected(rule.OPTION().getSymbol(), "expected a number or 'limit='");
        }
        Span span = span(rule);
        if (rule.size == null && (rule.OPTION() != null || rule.LIMIT() != null)) {
            throw new SyntaxException(span, "limit needs a number of rows", null);
        }
        return new RowCommand.Head(
                span,
                rule.size == null ? new Expression.Literal(span, DEFAULT_HEAD) : count(rule.size),
                rule.offset == null ? new Expression.Literal(span, 0L) : count(rule.offset));
    }

    @Override
    public Command visitTail(TailContext rule) {
        return new RowCommand.Tail(
                span(rule), rule.size == null ? new Expression.Literal(span(rule), DEFAULT_HEAD) : count(rule.size));
    }

    @Override
    public Command visitDedup(DedupContext rule) {
        long count = rule.NUMBER() == null
                ? 1
                : word(rule.NUMBER().getSymbol()).asInteger("the number of duplicates to keep", 1, Long.MAX_VALUE);
        for (WordContext field : rule.fieldList().word()) {
            if (field.getText().equalsIgnoreCase("sortby")) {
                throw unexpected(field.start, "sort first, as in sort - @timestamp | dedup host");
            }
        }
        return new RowCommand.Dedup(span(rule), count, fields(rule.fieldList()), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitRegex(RegexContext rule) {
        return new RowCommand.Regex(
                span(rule),
                rule.field == null ? null : field(rule.field),
                rule.NOT_EQUAL() != null,
                word(rule.pattern));
    }

    @Override
    public Command visitSample(SampleContext rule) {
        return new RowCommand.Sample(span(rule), word(rule.share.start).asValue());
    }

    @Override
    public Command visitReverse(ReverseContext rule) {
        return new RowCommand.Reverse(span(rule));
    }
}
