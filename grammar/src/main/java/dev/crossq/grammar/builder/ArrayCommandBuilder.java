package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.alias;
import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.fields;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;

import dev.crossq.grammar.generated.QueryParser.ExpandContext;
import dev.crossq.grammar.generated.QueryParser.FlattenContext;
import dev.crossq.grammar.generated.QueryParser.MvCombineContext;
import dev.crossq.grammar.generated.QueryParser.MvExpandContext;
import dev.crossq.grammar.generated.QueryParser.NoMvContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.ArrayCommand;
import dev.crossq.grammar.ppl.Command;

/** Builds each {@link ArrayCommand}. */
final class ArrayCommandBuilder extends QueryParserBaseVisitor<Command> {
    @Override
    public Command visitExpand(ExpandContext rule) {
        return new ArrayCommand.Expand(span(rule), field(rule.word()), alias(rule.alias()));
    }

    @Override
    public Command visitFlatten(FlattenContext rule) {
        return new ArrayCommand.Flatten(
                span(rule),
                field(rule.word()),
                rule.wordList() != null ? map(rule.wordList().word(), Syntax::field) : fields(rule.fieldList()));
    }

    @Override
    public Command visitMvCombine(MvCombineContext rule) {
        return new ArrayCommand.MvCombine(span(rule), field(rule.word()), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitMvExpand(MvExpandContext rule) {
        return new ArrayCommand.MvExpand(span(rule), field(rule.word()), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitNoMv(NoMvContext rule) {
        return new ArrayCommand.NoMv(span(rule), field(rule.word()));
    }
}
