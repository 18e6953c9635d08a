package dev.crossq.engine.session;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Expr;
import dev.crossq.grammar.Parser;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Adds a column to an answer for each expression that its rows are checked against. */
final class Assertions {
    private Assertions() {}

    static Relation add(
            Relation answer, Statement statement, StatementOptions options, Function<Statement, Analysis> analyses) {
        if (options.assertions().isEmpty()) {
            return answer;
        }
        List<String> names = new ArrayList<>(answer.scope().names());
        List<Expr> values = new ArrayList<>(
                answer.scope().visible().stream().map(Scope.Field::ref).toList());
        Scope shown = answer.scope().closed(answer.scope().visible());
        for (String assertion : options.assertions()) {
            Analysis analysis = analyses.apply(new Statement(assertion, statement.dialect(), statement.query(), false));
            names.add(assertion);
            values.add(condition(assertion, analysis, shown));
        }
        return answer.select(names, values);
    }

    /** A column such as {@code count()} may be named as the result shows it. Errors have no place in the statement. */
    private static Expr condition(String assertion, Analysis analysis, Scope shown) {
        try {
            return analysis.checked(() -> analysis.expressions(shown)
                    .withOverrides(part -> analysis.namedAfter(part, shown))
                    .condition(Parser.expression(assertion, analysis.dialect())));
        } catch (SyntaxException e) {
            throw QueryException.invalid(null, "in the assertion '" + assertion + "': " + e.getMessage(), e.hint());
        } catch (QueryException e) {
            throw QueryException.invalid(
                    null,
                    "in the assertion '" + assertion + "': " + e.getMessage(),
                    e.problems().get(0).hint());
        }
    }
}
