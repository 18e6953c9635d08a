package dev.crossq.engine.sql;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.sql.FromItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Joins on the columns that both sides name alike. Each such pair is shown once, ahead of the other columns. */
final class UsingJoin {
    private final Analysis analysis;
    private final Relation left;
    private final Relation right;

    UsingJoin(Analysis analysis, Relation left, Relation right) {
        this.analysis = analysis;
        this.left = left;
        this.right = right;
    }

    Relation plan(Plan.JoinKind kind, FromItem.Joined join) {
        List<Expression.Name> keys = join.natural() ? commonNames(join.span()) : join.using();
        List<Expr> equalities = new ArrayList<>();
        Map<String, Expr> shown = new LinkedHashMap<>();
        for (Expression.Name key : keys) {
            Expr first = field(left, key);
            Expr second = field(right, key);
            equalities.add(analysis.comparisons().compare(Comparison.EQUAL, first, second));
            shown.put(
                    key.path(),
                    switch (kind) {
                        case RIGHT -> second;
                        case FULL -> analysis.typing().firstOf(first, second);
                        default -> first;
                    });
        }
        Relation joined = left.join(kind, right, Exprs.and(equalities));
        if (!kind.givesRight()) {
            return joined;
        }
        Relation merged = joined.select(shown);
        List<Scope.Field> fields = new ArrayList<>(merged.scope().fields());
        joined.scope().fields().forEach(field -> fields.add(shown.containsKey(field.name()) ? field.hide() : field));
        return merged.with(merged.scope().withFields(fields));
    }

    private List<Expression.Name> commonNames(Span span) {
        Set<String> others = new HashSet<>(right.scope().names());
        return left.scope().names().stream()
                .filter(others::contains)
                .distinct()
                .map(name -> new Expression.Name(span, List.of(name)))
                .toList();
    }

    private Expr field(Relation side, Expression.Name key) {
        return analysis.expressions(side.scope().alone()).field(key.path(), key.span());
    }
}
