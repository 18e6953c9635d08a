package dev.crossq.grammar.builder;

import dev.crossq.grammar.Dialect;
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
        Tokens tokens = Tokens.ofStatement(text, language);
        ForeignSyntax.refuseWrites(tokens.significant());
        ExpressionBuilder expressions = new ExpressionBuilder();
        expressions.pipelines().setHasDefaultSource(hasDefaultSource);
        if (language == Language.PPL) {
            QueryParser.PplStatementContext tree = parse(tokens, QueryParser::pplStatement);
            return new Statement(
                    text,
                    tokens.dialect(),
                    expressions.pipelines().pipeline(tree.pipeline()),
                    !tree.EXPLAIN().isEmpty());
        }
        QueryParser.SqlStatementContext tree = parse(tokens, QueryParser::sqlStatement);
        Query query = tree.query() != null
                ? new SqlBuilder(expressions).query(tree.query())
                : MetadataBuilder.build(tree.metadata());
        return new Statement(text, tokens.dialect(), query, !tree.EXPLAIN().isEmpty());
    }

    public static Expression expression(String text, Dialect dialect) {
        return new ExpressionBuilder()
                .build(parse(Tokens.ofExpression(text, dialect), QueryParser::singleExpression)
                        .expression());
    }

    /** Tries the fast prediction mode first. Only a text that fails it pays for the full one and for a good error. */
    private static <T> T parse(Tokens all, Function<QueryParser, T> rule) {
        List<CommonToken> tokens = all.significant();
        try {
            return rule.apply(new LimitedParser(tokens, PredictionMode.SLL, new BailErrorStrategy()));
        } catch (ParseCancellationException failed) {
            return rule.apply(new LimitedParser(tokens, PredictionMode.LL, new ErrorReporter(tokens, all.dialect())));
        }
    }
}
