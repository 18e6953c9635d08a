package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.alias;
import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.fields;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser.AssignmentContext;
import dev.crossq.grammar.generated.QueryParser.AssignmentsContext;
import dev.crossq.grammar.generated.QueryParser.BinContext;
import dev.crossq.grammar.generated.QueryParser.BinOptionContext;
import dev.crossq.grammar.generated.QueryParser.ConvertContext;
import dev.crossq.grammar.generated.QueryParser.EvalContext;
import dev.crossq.grammar.generated.QueryParser.FieldsContext;
import dev.crossq.grammar.generated.QueryParser.FillNullContext;
import dev.crossq.grammar.generated.QueryParser.ForeachContext;
import dev.crossq.grammar.generated.QueryParser.InsistContext;
import dev.crossq.grammar.generated.QueryParser.RenameContext;
import dev.crossq.grammar.generated.QueryParser.ReplaceContext;
import dev.crossq.grammar.generated.QueryParser.TargetContext;
import dev.crossq.grammar.generated.QueryParser.WordContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Renaming;
import dev.crossq.grammar.ppl.Word;
import java.util.List;
import org.antlr.v4.runtime.misc.Interval;

/** Builds each {@link FieldCommand}. */
final class FieldCommandBuilder extends QueryParserBaseVisitor<Command> {
    private final ExpressionBuilder expressions;

    FieldCommandBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    @Override
    public Command visitEval(EvalContext rule) {
        return new FieldCommand.Eval(span(rule), assignments(rule.assignments()));
    }

    @Override
    public Command visitFields(FieldsContext rule) {
        // A sign without a space after it is part of the first word.
        boolean minus = rule.MINUS() != null || rule.fieldList().start.getText().startsWith("-");
        List<Expression.Name> patterns = map(rule.fieldList().word(), pattern -> {
            Word word = word(pattern);
            String written = pattern.getText();
            if (written.startsWith("-") && !minus) {
                throw new SyntaxException(
                        word.span(), "fields are either all kept or all removed", "put one - before the whole list");
            }
            return written.startsWith("-") || written.startsWith("+")
                    ? new Word(word.span(), word.text().substring(1), word.kind()).asField()
                    : field(pattern);
        });
        return new FieldCommand.Fields(span(rule), minus || rule.DROP() != null, patterns);
    }

    @Override
    public Command visitRename(RenameContext rule) {
        return new FieldCommand.Rename(
                span(rule),
                map(
                        rule.renaming(),
                        item -> new Renaming(
                                field(item.word()),
                                item.OPTION() != null
                                        ? word(item.start).asField()
                                        : field(item.alias().word()))));
    }

    @Override
    public Command visitInsist(InsistContext rule) {
        return new FieldCommand.Insist(
                span(rule),
                map(
                        rule.insisted(),
                        item -> new FieldCommand.Insisted(
                                span(item), field(item.word(0)), item.type == null ? null : text(item.stop))));
    }

    @Override
    public Command visitFillNull(FillNullContext rule) {
        if (rule.USING() != null) {
            return new FieldCommand.FillNull(span(rule), assignments(rule.assignments()), null);
        }
        if (rule.OPTION() != null && !rule.OPTION().getText().equalsIgnoreCase("value")) {
            throw unexpected(rule.OPTION().getSymbol(), "expected 'with', 'using' or 'value='");
        }
        Expression value =
                rule.value() == null ? new Expression.Literal(span(rule), 0L) : expressions.build(rule.value());
        List<FieldCommand.Assignment> fields =
                map(fields(rule.fieldList()), field -> new FieldCommand.Assignment(field, value));
        return new FieldCommand.FillNull(span(rule), fields, fields.isEmpty() ? value : null);
    }

    @Override
    public Command visitConvert(ConvertContext rule) {
        return new FieldCommand.Convert(
                span(rule),
                OptionsBuilder.options(rule.option()),
                map(rule.aggregate(), new AliasedBuilder(expressions)::build));
    }

    @Override
    public Command visitReplace(ReplaceContext rule) {
        return new FieldCommand.Replace(
                span(rule),
                map(rule.replacement(), item -> new FieldCommand.Replacement(word(item.start), word(item.stop))),
                fields(rule.fieldList()));
    }

    @Override
    public Command visitForeach(ForeachContext rule) {
        return new FieldCommand.Foreach(
                span(rule),
                OptionsBuilder.options(rule.option()),
                map(rule.target(), this::target),
                assignments(rule.assignments()));
    }

    private Expression target(TargetContext rule) {
        if (rule.call() != null) {
            return expressions.call(rule.start, rule.start.getText(), rule.call());
        }
        return rule.word().STRING() != null ? word(rule.word()).asValue() : field(rule.word());
    }

    @Override
    public Command visitBin(BinContext rule) {
        OptionsBuilder options = new OptionsBuilder();
        for (BinOptionContext option : rule.binOption()) {
            WordContext value = option.option().word();
            if (option.unit != null && value.NUMBER() == null) {
                throw unexpected(option.unit, "expected an option");
            }
            options.add(option.start, OptionsBuilder.joined(value, option.unit));
        }
        return new FieldCommand.Bin(
                span(rule), field(rule.word()), options.addAll(rule.option()).build(), alias(rule.alias()));
    }

    List<FieldCommand.Assignment> assignments(AssignmentsContext rule) {
        return map(
                rule.assignment(),
                item -> new FieldCommand.Assignment(target(item), expressions.build(item.expression())));
    }

    /** An expression that is given no name is called by its text. */
    private static Expression.Name target(AssignmentContext rule) {
        Span span = span(rule.expression());
        return rule.start.getStopIndex() >= rule.start.getStartIndex()
                ? field(rule.word())
                : new Expression.Name(
                        span, List.of(rule.start.getInputStream().getText(Interval.of(span.start(), span.end() - 1))));
    }
}
