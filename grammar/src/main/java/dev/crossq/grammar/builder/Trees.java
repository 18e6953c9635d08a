package dev.crossq.grammar.builder;

import dev.crossq.grammar.Language;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.Statement;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.token.Tokens;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** From tokens to syntax trees. */
public final class Trees {
    private Trees() {}

    public static Statement statement(String text, Language language, boolean hasDefaultSource) {
        List<CommonToken> tokens = Tokens.ofStatement(text, language).significant();
        ExpressionBuilder expressions = new ExpressionBuilder();
        expressions.pipelines().setHasDefaultSource(hasDefaultSource);
        if (language == Language.PPL) {
            QueryParser.PplStatementContext tree = parse(tokens, language, QueryParser::pplStatement);
            return new Statement(
                    text,
                    language,
                    expressions.pipelines().pipeline(tree.pipeline()),
                    !tree.EXPLAIN().isEmpty());
        }
        QueryParser.SqlStatementContext tree = parse(tokens, language, QueryParser::sqlStatement);
        Query query = tree.query() != null
                ? new SqlBuilder(expressions).query(tree.query())
                : MetadataBuilder.build(tree.metadata());
        return new Statement(text, language, query, !tree.EXPLAIN().isEmpty());
    }

    public static Expression expression(String text, Language language) {
        List<CommonToken> tokens = Tokens.ofExpression(text, language).significant();
        return new ExpressionBuilder()
                .build(parse(tokens, language, QueryParser::singleExpression).expression());
    }

    /** Tries the fast prediction mode first. Only a text that fails it pays for the full one and for a good error. */
    private static <T> T parse(List<CommonToken> tokens, Language language, Function<QueryParser, T> rule) {
        try {
            return rule.apply(new LimitedParser(tokens, PredictionMode.SLL, new BailErrorStrategy()));
        } catch (ParseCancellationException failed) {
            return rule.apply(new LimitedParser(tokens, PredictionMode.LL, new ErrorReporter(tokens, language)));
        }
    }
}
