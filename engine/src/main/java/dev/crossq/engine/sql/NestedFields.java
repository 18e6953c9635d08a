package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Members;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The {@code nested} function. Outside WHERE, {@code nested(a.b)} repeats each row for each object in {@code a}. In
 * WHERE it tests that object or, if rows are not repeated for {@code a}, any of them. {@code nested(a, condition)}
 * needs one object to meet the whole condition.
 */
final class NestedFields {
    private final SqlPlanner planner;
    /** The current object of each path that rows are repeated for. */
    private final NavigableMap<String, Column> objects = new TreeMap<>();

    private Relation rows;

    NestedFields(SqlPlanner planner, Relation input, List<Expression> outsideWhere) {
        this.planner = planner;
        this.rows = input;
        Map<String, Span> paths = new TreeMap<>();
        outsideWhere.stream().flatMap(Expression::walk).forEach(part -> {
            if (part instanceof Expression.Call call && isNested(call) && !hasCondition(call)) {
                paths.putIfAbsent(path(call), call.span());
            }
        });
        paths.forEach((path, span) -> {
            Plan.Unnest unnest = Unnesting.node(rows.plan(), value(path, span, objects), path, false);
            objects.put(path, unnest.element());
            // The field has no name that a query could write, and only makes the column one of these rows.
            List<Scope.Field> fields = new ArrayList<>(rows.scope().fields());
            fields.add(new Scope.Field("", unnest.element()).hide());
            rows = new Relation(unnest, rows.scope().withFields(fields));
        });
    }

    Relation rows() {
        return rows;
    }

    /** The calls that {@code nested(a.*)} stands for, or null for any other expression. */
    @Nullable
    List<Expression.Call> expand(Expression expression) {
        if (!(expression instanceof Expression.Call call)
                || !isNested(call)
                || !field(call).path().endsWith(".*")) {
            return null;
        }
        String object = parent(field(call));
        return Members.names(value(object, call.span(), objects).type()).stream()
                .map(member -> new Expression.Call(
                        call.span(),
                        call.name(),
                        List.<Expression>of(new Expression.Name(call.span(), List.of(object, member)))))
                .toList();
    }

    /** The value of a call of nested, or null for any other expression. */
    @Nullable
    Expr lower(Expression expression) {
        if (!(expression instanceof Expression.Call call) || !isNested(call)) {
            return null;
        }
        String path = field(call).path();
        if (!hasCondition(call)) {
            path(call);
            return value(path, field(call).span(), objects);
        }
        if (objects.containsKey(path)) {
            return within(objects, call.arguments().get(1));
        }
        Plan.Unnest each =
                Unnesting.node(Plan.Values.oneRow(), value(path, field(call).span(), objects), path, false);
        NavigableMap<String, Column> more = new TreeMap<>(objects);
        more.put(path, each.element());
        return new Expr.Subquery(
                Expr.SubqueryKind.EXISTS,
                List.of(),
                Plan.Filter.of(each, within(more, call.arguments().get(1))),
                List.of());
    }

    private Expr within(NavigableMap<String, Column> current, Expression condition) {
        return planner.expressions(rows.scope())
                .withOverrides(
                        part -> part instanceof Expression.Name name ? member(name.path(), current) : lower(part))
                .condition(condition);
    }

    private Expr value(String path, Span span, NavigableMap<String, Column> current) {
        Expr member = member(path, current);
        return member != null ? member : planner.expressions(rows.scope()).field(path, span);
    }

    /** The value at a path in the innermost current object above it, if there is one. */
    private @Nullable Expr member(String path, NavigableMap<String, Column> current) {
        for (Map.Entry<String, Column> object : current.descendingMap().entrySet()) {
            if (path.equals(object.getKey())) {
                return object.getValue().ref();
            } else if (path.startsWith(object.getKey() + ".")) {
                return Members.at(
                        object.getValue().ref(),
                        path.substring(object.getKey().length() + 1),
                        planner.analysis().typing().conversions());
            }
        }
        return null;
    }

    private static boolean isNested(Expression.Call call) {
        return call.name().equalsIgnoreCase("nested");
    }

    private static boolean hasCondition(Expression.Call call) {
        return call.arguments().size() == 2 && nameIn(call.arguments().get(1)) == null;
    }

    private static Expression.Name field(Expression.Call call) {
        Expression.Name field = call.arguments().isEmpty() || call.arguments().size() > 2
                ? null
                : nameIn(call.arguments().get(0));
        if (field == null || !call.isPlain()) {
            throw QueryException.invalid(
                    call.span(),
                    "nested takes a field, and perhaps its path",
                    "write nested(message.info) or nested(message, message.info = 'a')");
        }
        return field;
    }

    private static Expression.@Nullable Name nameIn(Expression argument) {
        if (argument instanceof Expression.Literal literal && literal.value() instanceof String path) {
            return new Expression.Name(literal.span(), List.of(path));
        }
        return argument instanceof Expression.Name name ? name : null;
    }

    /** The path of the nested objects: as given, or else the field's parent. */
    private static String path(Expression.Call call) {
        Expression.Name field = field(call);
        Expression.Name given =
                call.arguments().size() == 2 ? nameIn(call.arguments().get(1)) : null;
        if (given != null && !field.path().startsWith(given.path() + ".")) {
            throw QueryException.invalid(given.span(), "'" + field.path() + "' is not inside '" + given.path() + "'");
        }
        return given != null ? given.path() : parent(field);
    }

    private static String parent(Expression.Name field) {
        int dot = field.path().lastIndexOf('.');
        if (dot < 0) {
            throw QueryException.invalid(
                    field.span(),
                    "nested needs a field inside an object",
                    "write nested(" + field.path() + ".*) for all of its fields");
        }
        return field.path().substring(0, dot);
    }
}
