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
        analyzer.analysis().countExpansion();
        try {
            return analyzer.expanding(call.span(), dialect).analyze(spelling.expand(call, dialect));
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
