package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.grammar.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses indices with a comma between them and no condition to join them. Whoever writes {@code FROM logs, eu:logs}
 * means a union, and would get every pair of rows instead.
 */
final class CommaJoins {
    /** Entries of the list that are joined with each other; {@code index} is the place of one that reads an index. */
    private record Group(List<Scope> scopes, @Nullable Span index) {
        boolean uses(Set<Column> columns) {
            return columns.stream().anyMatch(column -> scopes.stream().anyMatch(scope -> scope.owns(column)));
        }
    }

    private final List<Group> groups = new ArrayList<>();

    void add(Span span, Scope scope, boolean readsIndex) {
        groups.add(new Group(List.of(scope), readsIndex ? span : null));
    }

    /** Notes the fields that unnesting has added to the rows, as part of the entry that they came from. */
    void addElements(Relation rows) {
        List<Scope.Field> added = rows.scope().fields().stream()
                .filter(field -> groups.stream().noneMatch(group -> group.uses(Set.of(field.column()))))
                .toList();
        groups.add(new Group(List.of(rows.scope().closed(added)), null));
        Set<Column> linked = new HashSet<>();
        added.forEach(field -> linked.add(field.column()));
        Plan plan = rows.plan();
        while (!(plan instanceof Plan.Unnest)) {
            plan = plan.inputs().get(0);
        }
        linked.addAll(Exprs.columns(plan.expressions()));
        link(linked);
    }

    void check(Expr where) {
        if (groups.size() < 2) {
            return;
        }
        Exprs.conjuncts(where).forEach(condition -> link(Exprs.columns(condition)));
        List<Span> apart = groups.stream()
                .map(Group::index)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingInt(Span::start))
                .toList();
        if (apart.size() > 1) {
            throw QueryException.invalid(
                    apart.get(1),
                    "in SQL a comma between indices is a join, and this one has no condition",
                    "use UNION ALL for the rows of both, or CROSS JOIN for every pair of rows");
        }
    }

    private void link(Set<Column> columns) {
        List<Group> used = groups.stream().filter(group -> group.uses(columns)).toList();
        if (used.size() > 1) {
            groups.removeIf(group -> group.uses(columns));
            groups.add(new Group(
                    used.stream().flatMap(group -> group.scopes().stream()).toList(),
                    used.stream()
                            .map(Group::index)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null)));
        }
    }
}
