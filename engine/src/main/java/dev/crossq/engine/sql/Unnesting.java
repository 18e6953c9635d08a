package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Members;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.sql.FromItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A collection in FROM, written as the PartiQL path {@code e.projects AS p} or as {@code UNNEST(projects) AS p}. The
 * alias names each element and, if that is an object, also qualifies its members.
 */
record Unnesting(Expr collection, String alias, String element, Typing typing) {
    /** Null unless the table is a collection of the rows in {@code scope} or around it. */
    static @Nullable Unnesting of(FromItem table, Scope scope, SqlPlanner planner) {
        FromItem.Aliased aliased = table instanceof FromItem.Aliased named ? named : null;
        FromItem inner = aliased == null ? table : aliased.table();
        Expr collection = null;
        String alias = "unnest";
        if (inner instanceof FromItem.Function function
                && function.call().name().equalsIgnoreCase("unnest")) {
            if (function.call().arguments().size() != 1) {
                throw QueryException.invalid(function.span(), "UNNEST takes one array");
            }
            collection = planner.expressions(scope)
                    .analyze(function.call().arguments().get(0));
        } else if (inner instanceof FromItem.Named named && !named.name().quoted()) {
            String path = named.name().text();
            if (scope.qualifierOf(path) != null) {
                collection = planner.expressions(scope).find(path);
                alias = path.substring(path.lastIndexOf('.') + 1);
            }
        }
        if (collection == null) {
            return null;
        } else if (aliased != null && aliased.columns().size() > 1) {
            throw QueryException.invalid(aliased.span(), "the elements of an array make one column");
        }
        alias = aliased == null ? alias : aliased.alias();
        return new Unnesting(
                collection,
                alias,
                aliased == null || aliased.columns().isEmpty()
                        ? alias
                        : aliased.columns().get(0),
                planner.analysis().typing());
    }

    /** {@code keepsEmpty} keeps the rows that have no elements. */
    Relation apply(Relation rows, boolean keepsEmpty) {
        Plan.Unnest unnest = node(rows.plan(), collection, element, keepsEmpty);
        Column each = unnest.element();
        List<String> names = element.equals(alias) ? Members.names(each.type()) : List.<String>of();
        Relation members = rows.with(unnest)
                .select(names, names.stream().map(name -> member(each, name)).toList());
        List<Scope.Field> fields = new ArrayList<>(rows.scope().fields());
        fields.addAll(members.scope().aliased(alias).fields());
        fields.add(new Scope.Field(element, each, names.isEmpty() ? Set.of(alias) : Set.of(), !names.isEmpty()));
        return members.with(rows.scope().withFields(fields));
    }

    private Expr member(Column object, String name) {
        return Objects.requireNonNullElse(
                Members.at(object.ref(), name, typing.conversions()), Exprs.nullOf(Scalar.NULL));
    }

    static Plan.Unnest node(Plan rows, Expr collection, String name, boolean keepsEmpty) {
        Expr array = Typing.elements(collection);
        return new Plan.Unnest(rows, array, Column.of(name, ((Type.Array) array.type()).element()), keepsEmpty);
    }
}
