package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Catalogue;
import dev.crossq.engine.function.Family;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.spelling.Lacking;
import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the function that a call means, and checks that it may stand where it does. */
final class Calls {
    private Calls() {}

    static Expr resolve(ExpressionAnalyzer analyzer, Expression.Call written) {
        Expression.Call call = analyzer.isExpansion(written) ? written : Subscripts.asMeant(written, analyzer);
        String name = call.name().toLowerCase(Locale.ROOT);
        if (!call.arguments().isEmpty() && !Family.RELEVANCE.has(name) && !Family.UNMAPPED.has(name)) {
            analyzer.warnOfQuotedField(call.arguments().get(0));
        }
        try {
            Expr spelled = SpelledCalls.resolve(analyzer, call);
            return spelled != null ? spelled : resolve(analyzer, call.name(), call, List.of());
        } catch (QueryException e) {
            throw aboutQuotes(e, call, analyzer);
        }
    }

    /** A string that cannot be converted, and that names a field, was meant to be that field. */
    private static QueryException aboutQuotes(QueryException error, Expression.Call call, ExpressionAnalyzer analyzer) {
        QueryException.Problem problem = error.problems().get(0);
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.Literal literal
                    && literal.value() instanceof String name
                    && problem.message().startsWith("cannot convert '" + name + "'")
                    && analyzer.find(name) != null) {
                return QueryException.invalid(
                        argument.span(),
                        problem.message(),
                        "quotes make a string; for the field, write " + Dialect.quoted(name));
            }
        }
        return error;
    }

    /** For a call that a command or another function makes. */
    static Expr resolve(ExpressionAnalyzer analyzer, String name, List<Expr> arguments) {
        return resolve(analyzer, name, null, arguments);
    }

    private static Expr resolve(
            ExpressionAnalyzer analyzer, String name, Expression.@Nullable Call syntax, List<Expr> given) {
        ExpressionAnalyzer.Context context = analyzer.context();
        Dialect dialect = analyzer.dialect(syntax);
        Language language = dialect.language();
        int size = syntax == null ? given.size() : syntax.arguments().size();
        FunctionEntry aggregate = mayAggregate(analyzer, syntax) ? Catalogue.aggregate(name, language) : null;
        // Some names are both. max(a, b) is no aggregate, and max(a) is one where aggregates can stand.
        FunctionEntry scalar = aggregate != null && aggregate.takes(size) ? null : Catalogue.scalar(name, language);
        if (scalar != null && !scalar.takes(size) && Catalogue.takes(name, size, language)) {
            throw misplacedAggregate(name, dialect);
        }
        if (scalar != null) {
            if (syntax != null && !syntax.isPlain()) {
                throw notAggregate(name);
            }
            return scalar.resolve(new FunctionCall(analyzer, analyzer, name, syntax, given, null));
        } else if (aggregate == null) {
            throw unknown(name, syntax, dialect);
        }
        ExpressionAnalyzer plain = analyzer.withWindows(null, null);
        WindowSpec window = syntax == null || syntax.over() == null
                ? context.implicitWindow()
                : OverClause.lower(syntax.over(), plain);
        if (window != null && context.windows() == null) {
            throw QueryException.invalid(
                    null, "a window function cannot stand here", dialect.hint(Dialect.Hint.MISPLACED_WINDOW));
        } else if (aggregate.kind() == FunctionEntry.Kind.WINDOW) {
            checkWindowFunction(name, syntax, window, dialect);
        }
        return aggregate.resolve(new FunctionCall(
                analyzer, window == null ? plain.withAggregates(null) : plain, name, syntax, given, window));
    }

    private static void checkWindowFunction(
            String name, Expression.@Nullable Call syntax, @Nullable WindowSpec window, Dialect dialect) {
        if (window == null) {
            throw QueryException.invalid(dialect.hint(Dialect.Hint.MISSING_WINDOW, name));
        } else if (syntax != null && (syntax.distinct() || !syntax.order().isEmpty() || syntax.filter() != null)) {
            throw QueryException.invalid(
                    name + " is not an aggregate, so it takes no DISTINCT, FILTER or ORDER BY of its own");
        }
    }

    static boolean mayAggregate(ExpressionAnalyzer analyzer, Expression.@Nullable Call syntax) {
        return analyzer.allowsAggregates()
                || analyzer.context().implicitWindow() != null
                || (syntax != null && syntax.over() != null);
    }

    static QueryException misplacedAggregate(String name, Dialect dialect) {
        return QueryException.invalid(
                null,
                name + " is an aggregate, which cannot stand here",
                dialect.hint(Dialect.Hint.MISPLACED_AGGREGATE));
    }

    static QueryException notAggregate(String name) {
        return QueryException.invalid(
                name + " is not an aggregate, so it takes no DISTINCT, ORDER BY, IGNORE NULLS, FILTER or OVER");
    }

    private static QueryException unknown(String name, Expression.@Nullable Call syntax, Dialect dialect) {
        if (Catalogue.aggregate(name, dialect.language()) != null) {
            return misplacedAggregate(name, dialect);
        }
        List<Spellings.Found> spellings = Spellings.named(name, dialect);
        if (!spellings.isEmpty()) {
            return QueryException.invalid(
                    null,
                    name + " does not take these arguments",
                    spellings.stream()
                            .map(found -> found.spelling().usageAs(name))
                            .distinct()
                            .collect(Collectors.joining(" or ", "use ", "")));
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
        String nearest = Lacking.nearest(name);
        if (nearest != null) {
            return QueryException.invalid(span, name + " is not supported", nearest);
        }
        List<String> names = Stream.concat(Catalogue.names(dialect.language()).stream(), Spellings.names().stream())
                .toList();
        return QueryException.invalid(span, "unknown function '" + name + "'", Suggestions.didYouMean(name, names));
    }
}
