package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.grammar.ast.Expression;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the expressions of one SELECT the names that only SQL has: its own aliases, and nested(). An alias stands for
 * its expression, which is analyzed where it is used, so that it meets the rules of that clause.
 */
final class SelectNames {
    private static final int MAX_ALIAS_DEPTH = 50;
    private static final int MAX_INDIRECT_USES = 10_000;

    private final SqlPlanner planner;
    private final Analysis analysis;
    private final NestedFields nested;
    private final ExpressionAnalyzer fields;
    private final Map<String, SelectList.Item> aliases = new HashMap<>();
    /** Group keys by their text, since analyzing a subquery or a lambda twice gives two different expressions. */
    private final Map<String, Expr> keys = new HashMap<>();

    private final Deque<String> expanding = new ArrayDeque<>();
    private int indirectUses;
    private @Nullable GroupingSets sets;

    SelectNames(SelectList list, NestedFields nested, SqlPlanner planner, List<Expression> clauses) {
        this.planner = planner;
        this.analysis = planner.analysis();
        this.nested = nested;
        this.fields = analysis.expressions(nested.rows().scope().alone());
        list.items().stream().filter(SelectList.Item::aliased).forEach(item -> aliases.putIfAbsent(item.name(), item));
        clauses.stream().flatMap(Expression::walk).forEach(part -> {
            if (part instanceof Expression.Lambda lambda) {
                lambda.parameters().forEach(aliases::remove);
            }
        });
    }

    /** The analyzer with these names. {@code aliasesFirst} lets an alias hide a field, except inside an aggregate. */
    ExpressionAnalyzer in(ExpressionAnalyzer clause, boolean aliasesFirst) {
        return clause.withOverrides(part -> lower(part, clause, aliasesFirst));
    }

    Expr value(SelectList.Item item, ExpressionAnalyzer clause) {
        if (item.syntax() == null) {
            return Objects.requireNonNull(item.field());
        }
        expanding.push(item.name());
        Expr value = in(clause, false).analyze(item.syntax());
        expanding.pop();
        return value;
    }

    /** Allows GROUPING(), once the keys are known. */
    void allow(GroupingSets grouping) {
        sets = grouping;
    }

    void noteKey(@Nullable Expression syntax, Expr value) {
        if (syntax != null
                && Exprs.contains(value, part -> part instanceof Expr.Subquery || part instanceof Expr.Lambda)) {
            keys.put(analysis.textOf(syntax.span()), value);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Expr lower(Expression part, ExpressionAnalyzer clause, boolean aliasesFirst) {
        Expr key = keys.isEmpty() ? null : keys.get(analysis.textOf(part.span()));
        if (key != null) {
            return key;
        } else if (part instanceof Expression.Name name) {
            return alias(name, clause, aliasesFirst);
        } else if (part instanceof Expression.Call call && call.name().equalsIgnoreCase("grouping")) {
            if (sets == null || !clause.allowsAggregates()) {
                throw QueryException.invalid("GROUPING belongs in SELECT, HAVING and ORDER BY, outside aggregates");
            }
            return sets.grouping(
                    call.arguments().stream().map(in(clause, true)::analyze).toList());
        } else if (part instanceof Expression.Call call && Expressions.aggregates(call)) {
            Expr ofOuter = call.over() == null && readsOnlyOuterFields(call, clause) ? planner.borrow(call) : null;
            if (ofOuter != null) {
                return ofOuter;
            }
            ExpressionAnalyzer noWindows = clause.withWindows(null, null);
            ExpressionAnalyzer inside = call.over() == null ? noWindows.withAggregates(null) : noWindows;
            return (call.over() == null ? planner.withSubqueries(clause) : clause)
                    .withOverrides(inner -> inner == call ? null : lower(inner, inside, false))
                    .analyze(call);
        }
        return nested.lower(part);
    }

    /** Such an aggregate belongs to the query around this one. */
    private boolean readsOnlyOuterFields(Expression.Call call, ExpressionAnalyzer clause) {
        List<String> paths = call.names().map(Expression.Name::path).toList();
        return !paths.isEmpty()
                && paths.stream()
                        .allMatch(path ->
                                fields.find(path) == null && !aliases.containsKey(path) && clause.find(path) != null);
    }

    private @Nullable Expr alias(Expression.Name name, ExpressionAnalyzer clause, boolean aliasesFirst) {
        SelectList.Item item = aliases.get(name.path());
        if (item == null || expanding.contains(name.path()) || (!aliasesFirst && fields.find(name.path()) != null)) {
            return null;
        }
        if (expanding.size() > MAX_ALIAS_DEPTH || (expanding.size() > 1 && ++indirectUses > MAX_INDIRECT_USES)) {
            throw QueryException.invalid(
                    name.span(), "too many aliases build on one another", "compute some of them in a subquery");
        }
        Expr value = value(item, clause);
        if (Exprs.isRandom(value)) {
            throw QueryException.invalid(
                    name.span(),
                    "'" + name.path() + "' would get another random value here",
                    "compute it in a subquery");
        }
        return value;
    }
}
