package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.alias;
import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.sourceNames;
import static dev.crossq.grammar.builder.Syntax.span;

import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.generated.QueryParser.FromContext;
import dev.crossq.grammar.generated.QueryParser.InspectContext;
import dev.crossq.grammar.generated.QueryParser.MakeResultsContext;
import dev.crossq.grammar.generated.QueryParser.RowContext;
import dev.crossq.grammar.generated.QueryParser.SearchContext;
import dev.crossq.grammar.generated.QueryParser.SourcesContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.Dataset;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.token.Tokens;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Builds the commands that begin a pipeline. */
final class SourceCommandBuilder extends QueryParserBaseVisitor<Command> {
    private static final List<String> FIRST_WORDS =
            List.of("source", "search", "from", "select", "describe", "show", "explain", "makeresults", "multisearch");

    private final ExpressionBuilder expressions;

    SourceCommandBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    @Override
    public Command visitSearch(SearchContext rule) {
        Dataset source =
                rule.sources() == null ? expressions.pipelines().defaultSource(span(rule)) : dataset(rule.sources());
        if (source == null) {
            throw noSource(rule);
        }
        return new SourceCommand.Search(
                span(rule),
                source,
                rule.searchAnd().isEmpty() ? null : new SearchBuilder(expressions).build(rule.searchAnd()));
    }

    private static SyntaxException noSource(SearchContext rule) {
        Token first = rule.before == null ? rule.start : rule.before.start;
        String word = lowerCase(first);
        if (List.of("insert", "update", "delete", "create", "alter", "truncate").contains(word)) {
            return ForeignSyntax.onlyReads(first);
        } else if (word.equals("ts") || word.equals("promql")) {
            return new SyntaxException(
                    Tokens.span(first),
                    "time series sources are not supported",
                    "write FROM index | STATS … BY BUCKET(@timestamp, 1 minute)");
        } else if (word.equals("set")) {
            return new SyntaxException(
                    Tokens.span(first), "SET is not supported", "settings are flags, such as --timezone");
        } else if (word.equals("analyze")) {
            return new SyntaxException(
                    Tokens.span(first),
                    "EXPLAIN ANALYZE is not supported",
                    "run the query with --verbose to see its requests");
        }
        String similar = FIRST_WORDS.contains(word)
                ? null
                : Suggestions.didYouMean(word.equals("desc") ? "describe" : word, FIRST_WORDS);
        return new SyntaxException(
                Tokens.span(first),
                "this query names no source",
                similar != null ? similar : "begin with source=INDEX for PPL, or SELECT for SQL");
    }

    @Override
    public Command visitFrom(FromContext rule) {
        return new SourceCommand.Search(span(rule), dataset(rule.sources()), null);
    }

    @Override
    public Command visitRow(RowContext rule) {
        return new SourceCommand.Row(span(rule), new FieldCommandBuilder(expressions).assignments(rule.assignments()));
    }

    @Override
    public Command visitMakeResults(MakeResultsContext rule) {
        return new SourceCommand.MakeResults(span(rule), OptionsBuilder.options(rule.option()));
    }

    @Override
    public Command visitInspect(InspectContext rule) {
        return new SourceCommand.Search(
                span(rule), new Dataset(span(rule), List.of(), MetadataBuilder.build(rule.metadata()), null), null);
    }

    Dataset dataset(SourcesContext rule) {
        if (rule.call() != null) {
            throw Syntax.needsPlugin(span(rule), "an external data source", "SQL");
        }
        if (rule.subsearch() != null) {
            return new Dataset(
                    span(rule), List.of(), expressions.pipelines().subsearch(rule.subsearch()), alias(rule.alias()));
        }
        return new Dataset(span(rule), sourceNames(rule.sourceNames()), null, alias(rule.alias()));
    }
}
