package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Catalogue;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the function that a call means, and checks that it may stand where it does. */
final class Calls {
    private Calls() {}

    static Expr resolve(ExpressionAnalyzer analyzer, Expression.Call call) {
        return resolve(analyzer, call.name(), call, List.of());
    }

    /** For a call that a command or another function makes. */
    static Expr resolve(ExpressionAnalyzer analyzer, String name, List<Expr> arguments) {
        return resolve(analyzer, name, null, arguments);
    }

    private static Expr resolve(
            ExpressionAnalyzer analyzer, String name, Expression.@Nullable Call syntax, List<Expr> given) {
        ExpressionAnalyzer.Context context = analyzer.context();
        Language language = analyzer.analysis().language();
        boolean mayAggregate = context.aggregation() != null
                || context.implicitWindow() != null
                || (syntax != null && syntax.over() != null);
        int size = syntax == null ? given.size() : syntax.arguments().size();
        FunctionEntry aggregate = mayAggregate ? Catalogue.aggregate(name, language) : null;
        // Some names are both. max(a, b) is no aggregate; in SQL max(a) always is, even where it cannot stand.
        boolean aggregates = aggregate != null
                ? aggregate.takes(size)
                : language == Language.SQL && size == 1 && Catalogue.aggregate(name, language) != null;
        FunctionEntry scalar = aggregates ? null : Catalogue.scalar(name, language);
        if (scalar != null) {
            if (syntax != null && !syntax.isPlain()) {
                throw QueryException.invalid(
                        name + " is not an aggregate, so it takes no DISTINCT, ORDER BY, IGNORE NULLS, FILTER or OVER");
            }
            return scalar.resolve(new FunctionCall(analyzer, analyzer, name, syntax, given, null));
        } else if (aggregate == null) {
            throw unknown(name, syntax, language);
        }
        ExpressionAnalyzer plain = analyzer.withWindows(null, null);
        WindowSpec window = syntax == null || syntax.over() == null
                ? context.implicitWindow()
                : OverClause.lower(syntax.over(), plain);
        if (window != null && context.windows() == null) {
            throw QueryException.invalid(
                    null,
                    "a window function cannot stand here",
                    language == Language.SQL
                            ? "it belongs in SELECT, QUALIFY or ORDER BY, outside other windows and aggregates"
                            : null);
        } else if (aggregate.kind() == FunctionEntry.Kind.WINDOW) {
            checkWindowFunction(name, syntax, window, language);
        }
        return aggregate.resolve(new FunctionCall(
                analyzer, window == null ? plain.withAggregates(null) : plain, name, syntax, given, window));
    }

    private static void checkWindowFunction(
            String name, Expression.@Nullable Call syntax, @Nullable WindowSpec window, Language language) {
        if (window == null) {
            throw QueryException.invalid(name
                    + (language == Language.SQL ? " needs an OVER clause" : " belongs in eventstats or streamstats"));
        } else if (syntax != null && (syntax.distinct() || !syntax.order().isEmpty() || syntax.filter() != null)) {
            throw QueryException.invalid(
                    name + " is not an aggregate, so it takes no DISTINCT, FILTER or ORDER BY of its own");
        }
    }

    private static QueryException unknown(String name, Expression.@Nullable Call syntax, Language language) {
        if (Catalogue.aggregate(name, language) != null) {
            return QueryException.invalid(
                    null,
                    name + " is an aggregate, which cannot stand here",
                    language == Language.PPL
                            ? "use it in stats, eventstats or streamstats"
                            : "aggregates belong in SELECT, HAVING and ORDER BY, and not inside each other");
        }
        Span span = syntax == null
                ? null
                : new Span(
                        syntax.span().start(),
                        Math.min(syntax.span().end(), syntax.span().start() + name.length()));
        if (Set.of("any", "some", "all").contains(name.toLowerCase(Locale.ROOT))) {
            return QueryException.invalid(
                    span,
                    name + " takes a subquery",
                    "for a list use IN; a comparison with an array already tests each element");
        }
        return QueryException.invalid(
                span, "unknown function '" + name + "'", Suggestions.didYouMean(name, Catalogue.names(language)));
    }
}
