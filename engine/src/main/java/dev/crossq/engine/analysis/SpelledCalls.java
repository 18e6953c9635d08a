package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.spelling.Spelling;
import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.engine.plan.Expr;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import org.jspecify.annotations.Nullable;

/** Analyzes a call that is another language's spelling as the expression that it stands for. */
final class SpelledCalls {
    /** A spelling may use an argument twice, so nested ones would grow without end. */
    private static final int MOST_COPIES = 30;

    private SpelledCalls() {}

    /** Null if the call is no such spelling. */
    static @Nullable Expr resolve(ExpressionAnalyzer analyzer, Expression.Call call) {
        Spellings.Found found = analyzer.isExpansion(call)
                ? null
                : Spellings.find(call.name(), call.arguments().size(), analyzer.dialect(call));
        if (found == null) {
            return null;
        }
        Spelling spelling = found.spelling();
        if (spelling.aggregates() && !Calls.mayAggregate(analyzer, call)) {
            throw Calls.misplacedAggregate(call.name(), analyzer.dialect(call));
        } else if (!spelling.aggregates() && !call.isPlain()) {
            throw Calls.notAggregate(call.name());
        }
        Dialect dialect = found.table().dialect();
        ExpressionAnalyzer.Expansion around = analyzer.context().expansion();
        long copies = spelling.mostCopies(call, dialect) * (around == null ? 1 : around.copies());
        if (copies > MOST_COPIES) {
            throw QueryException.invalid(
                    null, "too many functions build on one another", "compute some of them in an earlier step");
        }
        try {
            return analyzer.expanding(new ExpressionAnalyzer.Expansion(call.span(), dialect, copies))
                    .analyze(spelling.expand(call, dialect));
        } catch (QueryException e) {
            QueryException.Problem problem = e.problems().get(0);
            if (!call.span().equals(problem.span())) {
                throw e;
            }
            String meaning = spelling.usageAs(call.name()) + " stands for " + spelling.meaning();
            throw QueryException.invalid(
                    call.span(), problem.message(), problem.hint() == null ? meaning : meaning + "; " + problem.hint());
        }
    }
}
