package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.fields;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.CommandContext;
import dev.crossq.grammar.generated.QueryParser.FromContext;
import dev.crossq.grammar.generated.QueryParser.PipelineContext;
import dev.crossq.grammar.generated.QueryParser.SearchContext;
import dev.crossq.grammar.generated.QueryParser.SubsearchContext;
import dev.crossq.grammar.generated.QueryParserVisitor;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.Dataset;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Pipeline;
import dev.crossq.grammar.ppl.RowCommand;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.token.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds pipelines, handing each command to the builder of its family. */
final class PipelineBuilder {
    private final ExpressionBuilder expressions;
    private final Deque<Command> sources = new ArrayDeque<>();

    private boolean hasDefaultSource;

    PipelineBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    void setHasDefaultSource(boolean hasDefaultSource) {
        this.hasDefaultSource = hasDefaultSource;
    }

    /** What a pipeline that names no source reads, or null if it must name one. */
    @Nullable
    Dataset defaultSource(Span span) {
        return hasDefaultSource ? new Dataset(span, List.of(), null, null) : null;
    }

    Pipeline subsearch(SubsearchContext rule) {
        return pipeline(rule.pipeline());
    }

    Pipeline pipeline(PipelineContext rule) {
        List<CommandContext> rules = rule.command();
        Command first = command(rules.get(0));
        List<Command> commands = new ArrayList<>(List.of(first));
        if (!onlyBegins(first)
                && !(first instanceof CombineCommand.Union)
                && !(first instanceof CombineCommand.GraphLookup)) {
            Dataset source = defaultSource(first.span());
            if (source == null) {
                throw new SyntaxException(
                        Tokens.span(rules.get(0).start),
                        "'" + rules.get(0).start.getText() + "' has no rows to work on",
                        "begin with source=INDEX |");
            }
            first = new SourceCommand.Search(source.span(), source, null);
            commands.add(0, first);
        }
        sources.push(
                first instanceof SourceCommand.Search search
                        ? new SourceCommand.Search(search.span(), search.source(), null)
                        : first);
        if (rules.get(0).sourceCommand() instanceof FromContext from && from.METADATA() != null) {
            commands.add(new FieldCommand.ShowMetadata(span(from.fieldList()), fields(from.fieldList())));
        }
        commands.addAll(following(rules.subList(1, rules.size())));
        sources.pop();
        return new Pipeline(span(rule), List.copyOf(commands));
    }

    /** Commands that read the source of the pipeline that they stand in. */
    Pipeline onSameSource(PipelineContext rule) {
        List<Command> commands = new ArrayList<>(List.of(sources.element()));
        commands.addAll(following(rule.command()));
        return new Pipeline(span(rule), List.copyOf(commands));
    }

    /** Commands that work on the rows before them. */
    List<Command> following(List<CommandContext> rules) {
        return map(rules, rule -> {
            if (rule.sourceCommand() instanceof SearchContext search
                    && search.sources() == null
                    && search.before != null) {
                return new RowCommand.Refine(span(rule), new SearchBuilder(expressions).build(search.searchAnd()));
            } else if (rule.start.getType() != QueryParser.SEARCH) {
                Command command = command(rule);
                if (!onlyBegins(command)) {
                    return command;
                }
            }
            throw new SyntaxException(
                    span(rule),
                    "this command can only begin a query",
                    "filter rows with where, and add rows with append");
        });
    }

    private static boolean onlyBegins(Command command) {
        return command instanceof SourceCommand || command instanceof CombineCommand.MultiSearch;
    }

    private Command command(CommandContext rule) {
        ParserRuleContext command = (ParserRuleContext) rule.getChild(0);
        QueryParserVisitor<Command> family = switch (command.getRuleIndex()) {
            case QueryParser.RULE_sourceCommand -> new SourceCommandBuilder(expressions);
            case QueryParser.RULE_fieldCommand -> new FieldCommandBuilder(expressions);
            case QueryParser.RULE_rowCommand -> new RowCommandBuilder(expressions);
            case QueryParser.RULE_textCommand -> new TextCommandBuilder(expressions);
            case QueryParser.RULE_arrayCommand -> new ArrayCommandBuilder();
            case QueryParser.RULE_summaryCommand -> new SummaryCommandBuilder(expressions);
            case QueryParser.RULE_pivotCommand -> new PivotCommandBuilder(expressions);
            default -> new CombineCommandBuilder(expressions);
        };
        return command.accept(family);
    }
}
