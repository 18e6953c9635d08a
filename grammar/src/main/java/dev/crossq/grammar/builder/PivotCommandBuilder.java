package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.fields;
import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.name;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.generated.QueryParser.ChartContext;
import dev.crossq.grammar.generated.QueryParser.ChartOptionContext;
import dev.crossq.grammar.generated.QueryParser.TimeChartContext;
import dev.crossq.grammar.generated.QueryParser.TimeWrapContext;
import dev.crossq.grammar.generated.QueryParser.TransposeContext;
import dev.crossq.grammar.generated.QueryParser.XySeriesContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.PivotCommand;
import java.util.List;
import java.util.Set;

/** Builds each {@link PivotCommand}. */
final class PivotCommandBuilder extends QueryParserBaseVisitor<Command> {
    private static final Set<String> BIN_OPTIONS = Set.of("span", "minspan", "bins", "aligntime", "start", "end");

    private final AliasedBuilder aliased;

    PivotCommandBuilder(ExpressionBuilder expressions) {
        this.aliased = new AliasedBuilder(expressions);
    }

    @Override
    public Command visitChart(ChartContext rule) {
        if (rule.splits.size() > 2) {
            throw new SyntaxException(span(rule.splits.get(2)), "chart splits by two fields at most", null);
        }
        OptionsBuilder options = new OptionsBuilder();
        rule.chartOption().forEach(option -> add(options, option));
        List<PivotCommand.Split> splits = map(rule.splits, split -> {
            OptionsBuilder binning = new OptionsBuilder();
            split.chartOption()
                    .forEach(option -> add(BIN_OPTIONS.contains(lowerCase(option.start)) ? binning : options, option));
            return new PivotCommand.Split(aliased.build(split.aggregate()), binning.build());
        });
        return new PivotCommand.Chart(
                span(rule), options.build(), AliasedBuilder.asAggregate(aliased.build(rule.aggregate())), splits);
    }

    private static void add(OptionsBuilder options, ChartOptionContext rule) {
        options.add(rule.start, OptionsBuilder.joined(rule.option().word(), rule.NUMBER() == null ? null : rule.stop));
    }

    @Override
    public Command visitTimeChart(TimeChartContext rule) {
        return new PivotCommand.TimeChart(
                span(rule),
                OptionsBuilder.options(rule.option()),
                map(rule.aggregate(), aggregate -> AliasedBuilder.asAggregate(aliased.build(aggregate))),
                rule.name() == null ? null : name(rule.name()));
    }

    @Override
    public Command visitTimeWrap(TimeWrapContext rule) {
        return new PivotCommand.TimeWrap(
                span(rule),
                OptionsBuilder.joined(rule.length, rule.unit == null ? null : rule.unit.start),
                OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitTranspose(TransposeContext rule) {
        return new PivotCommand.Transpose(
                span(rule),
                rule.NUMBER() == null ? null : word(rule.NUMBER().getSymbol()),
                OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitXySeries(XySeriesContext rule) {
        return new PivotCommand.XySeries(
                span(rule),
                OptionsBuilder.options(rule.option()),
                field(rule.x),
                field(rule.y),
                map(rule.wordList().word(), Syntax::word),
                fields(rule.fieldList()));
    }
}
