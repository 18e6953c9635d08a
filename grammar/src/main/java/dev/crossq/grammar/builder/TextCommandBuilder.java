package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser.DissectContext;
import dev.crossq.grammar.generated.QueryParser.ExtractContext;
import dev.crossq.grammar.generated.QueryParser.ParseContext;
import dev.crossq.grammar.generated.QueryParser.PatternsContext;
import dev.crossq.grammar.generated.QueryParser.RexContext;
import dev.crossq.grammar.generated.QueryParser.SpathContext;
import dev.crossq.grammar.generated.QueryParser.TargetContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.TextCommand;

/** Builds each {@link TextCommand}. */
final class TextCommandBuilder extends QueryParserBaseVisitor<Command> {
    private final ExpressionBuilder expressions;

    TextCommandBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    @Override
    public Command visitParse(ParseContext rule) {
        Expression text = target(rule.target());
        return rule.GROK() != null
                ? new TextCommand.Grok(span(rule), text, word(rule.pattern))
                : new TextCommand.Parse(span(rule), text, word(rule.pattern));
    }

    @Override
    public Command visitDissect(DissectContext rule) {
        return new TextCommand.Dissect(
                span(rule), target(rule.target()), word(rule.pattern), OptionsBuilder.options(rule.option()));
    }

    private Expression target(TargetContext target) {
        return target.call() == null
                ? field(target.word())
                : expressions.call(target.start, target.start.getText(), target.call());
    }

    @Override
    public Command visitRex(RexContext rule) {
        return new TextCommand.Rex(span(rule), word(rule.word()), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitSpath(SpathContext rule) {
        OptionsBuilder options = new OptionsBuilder().addAll(rule.option());
        if (rule.word() != null) {
            options.add("path", span(rule.word()), word(rule.word()));
        }
        return new TextCommand.Spath(span(rule), options.build());
    }

    @Override
    public Command visitExtract(ExtractContext rule) {
        return new TextCommand.Extract(
                span(rule), Syntax.fields(rule.fieldList()), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitPatterns(PatternsContext rule) {
        return new TextCommand.Patterns(
                span(rule),
                expressions.build(rule.expression()),
                new AliasedBuilder(expressions).keys(rule.groupBy()),
                OptionsBuilder.options(rule.option()));
    }
}
