package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.alias;
import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.joinKind;
import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.sourceName;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.AppendColContext;
import dev.crossq.grammar.generated.QueryParser.AppendContext;
import dev.crossq.grammar.generated.QueryParser.AppendPipeContext;
import dev.crossq.grammar.generated.QueryParser.DatasetContext;
import dev.crossq.grammar.generated.QueryParser.GraphLookupContext;
import dev.crossq.grammar.generated.QueryParser.GraphOptionContext;
import dev.crossq.grammar.generated.QueryParser.JoinContext;
import dev.crossq.grammar.generated.QueryParser.LookupContext;
import dev.crossq.grammar.generated.QueryParser.LookupFieldsContext;
import dev.crossq.grammar.generated.QueryParser.LookupJoinContext;
import dev.crossq.grammar.generated.QueryParser.MultiSearchContext;
import dev.crossq.grammar.generated.QueryParser.UnionContext;
import dev.crossq.grammar.generated.QueryParser.WordContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.Dataset;
import dev.crossq.grammar.ppl.Renaming;
import dev.crossq.grammar.ppl.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds each {@link CombineCommand}. */
final class CombineCommandBuilder extends QueryParserBaseVisitor<Command> {
    private final ExpressionBuilder expressions;
    private final PipelineBuilder pipelines;

    CombineCommandBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
        this.pipelines = expressions.pipelines();
    }

    @Override
    public Command visitJoin(JoinContext rule) {
        if (rule.sources() != null) {
            return join(rule, List.of(), new SourceCommandBuilder(expressions).dataset(rule.sources()));
        }
        // Only its place at the end tells the right side from the key fields.
        List<DatasetContext> items = rule.dataset();
        List<Expression.Name> fields = map(items.subList(0, items.size() - 1), key -> {
            if (key.word() == null || key.alias() != null) {
                throw new SyntaxException(
                        span(key), "expected a field to join on", "the index or subsearch comes last");
            }
            return field(key.word());
        });
        return join(rule, fields, dataset(items.get(items.size() - 1)));
    }

    private Command join(JoinContext rule, List<Expression.Name> fields, Dataset right) {
        return new CombineCommand.Join(
                span(rule),
                rule.joinKind() == null ? null : joinKind(rule.joinKind()),
                OptionsBuilder.options(rule.option()),
                expressions.optional(rule.expression()),
                fields,
                right);
    }

    @Override
    public Command visitLookup(LookupContext rule) {
        return new CombineCommand.Lookup(
                span(rule),
                sourceName(rule.word().start),
                renamings(rule.keys),
                rule.APPEND() != null,
                renamings(rule.outputs));
    }

    @Override
    public Command visitLookupJoin(LookupJoinContext rule) {
        return new CombineCommand.LookupJoin(
                span(rule), sourceName(rule.word().start), expressions.all(rule.expression()));
    }

    private static List<Renaming> renamings(@Nullable LookupFieldsContext rule) {
        return rule == null
                ? List.of()
                : map(
                        rule.lookupField(),
                        item -> new Renaming(
                                field(item.word()),
                                field(
                                        item.alias() == null
                                                ? item.word()
                                                : item.alias().word())));
    }

    @Override
    public Command visitAppend(AppendContext rule) {
        return new CombineCommand.Append(span(rule), pipelines.subsearch(rule.subsearch()));
    }

    @Override
    public Command visitAppendCol(AppendColContext rule) {
        return new CombineCommand.AppendCol(
                span(rule),
                OptionsBuilder.options(rule.option()),
                pipelines.onSameSource(rule.subsearch().pipeline()));
    }

    @Override
    public Command visitAppendPipe(AppendPipeContext rule) {
        return new CombineCommand.AppendPipe(
                span(rule), pipelines.following(rule.subsearch().pipeline().command()));
    }

    @Override
    public Command visitMultiSearch(MultiSearchContext rule) {
        if (rule.subsearch().size() < 2) {
            throw new SyntaxException(span(rule), "multisearch needs at least two subsearches", null);
        }
        return new CombineCommand.MultiSearch(span(rule), map(rule.subsearch(), pipelines::subsearch));
    }

    @Override
    public Command visitUnion(UnionContext rule) {
        return new CombineCommand.Union(
                span(rule), OptionsBuilder.options(rule.option()), map(rule.dataset(), this::dataset));
    }

    @Override
    public Command visitGraphLookup(GraphLookupContext rule) {
        OptionsBuilder options = new OptionsBuilder();
        List<Expression> start = List.of();
        CombineCommand.Edge edge = null;
        Expression filter = null;
        for (GraphOptionContext option : rule.graphOption()) {
            String name = lowerCase(option.start);
            if (name.equals("edge") && option.arrow != null && edge == null) {
                edge = new CombineCommand.Edge(
                        field(option.word(0)), field(option.word(1)), option.arrow.getType() == QueryParser.BOTH_WAYS);
            } else if (name.equals("filter") && option.expression() != null && filter == null) {
                filter = expressions.build(option.expression());
            } else if (name.equals("start") && option.arrow == null && option.expression() == null && start.isEmpty()) {
                start = map(option.word(), CombineCommandBuilder::fieldOrValue);
            } else if (option.word().size() == 1
                    && !List.of("edge", "filter", "start").contains(name)) {
                options.add(option.start, word(option.word(0)));
            } else {
                throw new SyntaxException(
                        span(option),
                        "this is not how to give " + name,
                        "write start=field edge=from-->to filter=(condition), each once");
            }
        }
        if (start.isEmpty() || edge == null) {
            throw new SyntaxException(
                    span(rule), "graphlookup needs a start and an edge", "write start=field edge=from-->to");
        }
        return new CombineCommand.GraphLookup(
                span(rule),
                sourceName(rule.word().start),
                start,
                edge,
                filter,
                options.build(),
                field(rule.alias().word()).path());
    }

    private static Expression fieldOrValue(WordContext rule) {
        Word word = word(rule);
        boolean field = word.kind() == Word.Kind.BACKTICKS
                || (word.kind() == Word.Kind.BARE && !word.isNumber() && !word.isBoolean());
        return field ? word.asField() : word.asValue();
    }

    private Dataset dataset(DatasetContext rule) {
        if (rule.subsearch() != null) {
            return new Dataset(span(rule), List.of(), pipelines.subsearch(rule.subsearch()), alias(rule.alias()));
        }
        return new Dataset(span(rule), List.of(sourceName(rule.start)), null, alias(rule.alias()));
    }
}
