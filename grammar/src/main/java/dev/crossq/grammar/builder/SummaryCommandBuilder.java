package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.fields;
import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser.AddTotalsContext;
import dev.crossq.grammar.generated.QueryParser.ContrastContext;
import dev.crossq.grammar.generated.QueryParser.ExpressionContext;
import dev.crossq.grammar.generated.QueryParser.FieldSummaryContext;
import dev.crossq.grammar.generated.QueryParser.StatsContext;
import dev.crossq.grammar.generated.QueryParser.StreamOptionContext;
import dev.crossq.grammar.generated.QueryParser.StreamStatsContext;
import dev.crossq.grammar.generated.QueryParser.TopContext;
import dev.crossq.grammar.generated.QueryParser.TrendlineContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds each {@link SummaryCommand}. */
final class SummaryCommandBuilder extends QueryParserBaseVisitor<Command> {
    private final ExpressionBuilder expressions;
    private final AliasedBuilder aliased;

    SummaryCommandBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
        this.aliased = new AliasedBuilder(expressions);
    }

    @Override
    public Command visitStats(StatsContext rule) {
        List<Aliased> aggregates = map(rule.labelled(), item -> AliasedBuilder.asAggregate(aliased.build(item)));
        List<Aliased> keys = aliased.keys(rule.groupBy());
        if (aggregates.isEmpty() && (keys.isEmpty() || rule.EVENTSTATS() != null)) {
            throw new SyntaxException(
                    span(rule), lowerCase(rule.start) + " needs something to compute", "such as count()");
        }
        Options options = OptionsBuilder.options(rule.option());
        return rule.STATS() != null
                ? new SummaryCommand.Stats(span(rule), options, aggregates, keys)
                : new SummaryCommand.EventStats(span(rule), options, aggregates, keys);
    }

    @Override
    public Command visitStreamStats(StreamStatsContext rule) {
        OptionsBuilder options = new OptionsBuilder();
        Map<String, Expression> resets = new HashMap<>();
        for (StreamOptionContext option : rule.streamOption()) {
            String name = lowerCase(option.start);
            ExpressionContext value = option.expression();
            if (!name.equals("reset_before") && !name.equals("reset_after")) {
                options.add(
                        option.start,
                        value.start.equals(value.stop)
                                ? word(value.start)
                                : new Word(span(value), value.getText(), Word.Kind.BARE));
            } else if (resets.put(name, expressions.build(value)) != null) {
                throw unexpected(option.start, "it is given twice");
            }
        }
        return new SummaryCommand.StreamStats(
                span(rule),
                options.build(),
                resets.get("reset_before"),
                resets.get("reset_after"),
                map(rule.aggregate(), item -> AliasedBuilder.asAggregate(aliased.build(item))),
                aliased.keys(rule.groupBy()));
    }

    @Override
    public Command visitTop(TopContext rule) {
        OptionsBuilder options = new OptionsBuilder().addAll(rule.option());
        if (rule.NUMBER() != null) {
            Word limit = word(rule.NUMBER().getSymbol());
            options.add("limit", limit.span(), limit);
        }
        return new SummaryCommand.Top(
                span(rule), rule.RARE() != null, options.build(), fields(rule.fieldList(0)), fields(rule.by));
    }

    @Override
    public Command visitTrendline(TrendlineContext rule) {
        return new SummaryCommand.Trendline(
                span(rule),
                rule.sortItem() == null ? null : expressions.sortItem(rule.sortItem()),
                map(rule.aggregate(), aliased::build));
    }

    @Override
    public Command visitFieldSummary(FieldSummaryContext rule) {
        return new SummaryCommand.FieldSummary(
                span(rule), fields(rule.fieldList()), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitContrast(ContrastContext rule) {
        return new SummaryCommand.Contrast(span(rule), expressions.build(rule.expression()));
    }

    @Override
    public Command visitAddTotals(AddTotalsContext rule) {
        Options options = OptionsBuilder.options(rule.option());
        return rule.ADDTOTALS() != null
                ? new SummaryCommand.AddTotals(span(rule), fields(rule.fieldList()), options)
                : new SummaryCommand.AddColTotals(span(rule), fields(rule.fieldList()), options);
    }
}
