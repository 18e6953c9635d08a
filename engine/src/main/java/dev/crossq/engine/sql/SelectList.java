package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Members;
import dev.crossq.engine.plan.Expr;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.sql.Select;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of one SELECT, with stars expanded and names given, before their values are analyzed. */
final class SelectList {
    /**
     * One column, given by its syntax or else, if a star gave it, by a field.
     *
     * @param name what the query around it calls it
     * @param qualified the name with its table's alias, to tell it from another of the same name
     */
    record Item(
            Span span,
            String name,
            String qualified,
            @Nullable Expression syntax,
            @Nullable Expr field,
            boolean aliased) {
        boolean aggregates() {
            return syntax != null && syntax.walk().anyMatch(Expressions::aggregates);
        }

        boolean isPerRow() {
            return syntax == null
                    || (!aggregates()
                            && syntax.walk()
                                    .anyMatch(part ->
                                            part instanceof Expression.Name || part instanceof Expression.ScalarQuery));
        }
    }

    private final Analysis analysis;
    private final Scope scope;
    private final List<Item> items = new ArrayList<>();

    SelectList(Select select, NestedFields nested, Analysis analysis) {
        this.analysis = analysis;
        this.scope = nested.rows().scope();
        for (Select.Item item : select.items()) {
            item.match(computed -> add(computed, nested), all -> {
                if (select.from() == null) {
                    throw QueryException.invalid(all.span(), "* needs a FROM clause");
                }
                addAll(all);
            });
        }
    }

    List<Item> items() {
        return items;
    }

    /** The names of the result's columns. In the statement's own, an alias tells apart those that would be the same. */
    List<String> names(boolean shown) {
        Map<String, List<Item>> byName = items.stream().collect(Collectors.groupingBy(Item::name));
        Set<String> clashing = byName.entrySet().stream()
                .filter(named -> shown && differ(named.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return items.stream()
                .map(item -> clashing.contains(item.name()) ? item.qualified() : item.name())
                .toList();
    }

    /** The position of the column that a key of GROUP BY or ORDER BY names or numbers, if it does. */
    OptionalInt positionOf(Expression key) {
        if (!(key instanceof Expression.Name name)) {
            return ordinal(key, items.size());
        }
        int[] named = IntStream.range(0, items.size())
                .filter(i -> items.get(i).name().equals(name.path()))
                .toArray();
        if (differ(Arrays.stream(named).mapToObj(items::get).toList())) {
            throw QueryException.invalid(
                    key.span(), "'" + name.path() + "' is ambiguous", "the select list has it more than once");
        }
        return Arrays.stream(named).findFirst();
    }

    private boolean differ(List<Item> alike) {
        return alike.size() > 1 && alike.stream().map(this::meaning).distinct().count() > 1;
    }

    /** Equal for two items that are the same field, or are written alike. */
    private Object meaning(Item item) {
        Expr field = item.syntax() instanceof Expression.Name name
                ? analysis.expressions(scope).find(name.path())
                : item.field();
        return field != null ? field : analysis.textOf(item.span());
    }

    /** The position, from 0, that a whole number stands for. */
    static OptionalInt ordinal(Expression key, int columns) {
        if (!(key instanceof Expression.Literal literal) || !(literal.value() instanceof Long number)) {
            return OptionalInt.empty();
        } else if (number < 1 || number > columns) {
            throw QueryException.invalid(
                    key.span(), "there is no column " + number, "columns count from 1 to " + columns);
        }
        return OptionalInt.of(number.intValue() - 1);
    }

    private void add(Select.Computed item, NestedFields nested) {
        List<Expression.Call> members = item.alias() == null ? nested.expand(item.expression()) : null;
        if (members != null) {
            for (Expression.Call call : members) {
                String name = "nested(" + ((Expression.Name) call.arguments().get(0)).path() + ")";
                items.add(new Item(item.span(), name, name, call, null, false));
            }
        } else if (item.alias() != null) {
            items.add(new Item(item.span(), item.alias(), item.alias(), item.expression(), null, true));
        } else if (item.expression() instanceof Expression.Name field) {
            String path = field.path();
            String qualifier = scope.named(path).isPresent() ? null : scope.qualifierOf(path);
            items.add(new Item(
                    item.span(),
                    qualifier == null ? path : path.substring(qualifier.length() + 1),
                    path,
                    field,
                    null,
                    false));
        } else {
            String text = analysis.textOf(item.span());
            items.add(new Item(item.span(), text, text, item.expression(), null, false));
        }
    }

    private void addAll(Select.AllColumns star) {
        String qualifier = String.join(".", star.qualifier());
        List<Scope.Field> fields = qualifier.isEmpty()
                ? scope.visible()
                : scope.fields().stream()
                        .filter(field -> field.qualifiers().contains(qualifier))
                        .toList();
        for (Scope.Field field : fields) {
            String prefix = field.qualifiers().stream()
                    .max(Comparator.comparingInt(String::length))
                    .map(alias -> alias + ".")
                    .orElse("");
            items.add(new Item(star.span(), field.name(), prefix + field.name(), null, field.ref(), false));
        }
        if (fields.isEmpty() && !qualifier.isEmpty()) {
            addMembers(star, qualifier);
        }
    }

    /** {@code address.*} gives the members of an object. */
    private void addMembers(Select.AllColumns star, String path) {
        Expr object = analysis.expressions(scope).find(path);
        List<String> members = object == null ? List.of() : Members.names(object.type());
        if (members.isEmpty()) {
            throw QueryException.invalid(
                    star.span(), "'" + path + "' is neither a table here nor an object with known fields");
        }
        for (String member : members) {
            items.add(new Item(
                    star.span(),
                    member,
                    path + "." + member,
                    new Expression.Name(star.span(), List.of(path, member)),
                    null,
                    false));
        }
    }
}
