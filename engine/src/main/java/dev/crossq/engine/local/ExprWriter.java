package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.TimeSpan;
import dev.crossq.engine.source.LocalTable;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes expressions as SQL, knowing which columns turned out to hold arrays. All SQL it gives is safe as an operand. */
final class ExprWriter {
    /** Longer lists are looked up in a hash table. */
    static final int LONGEST_PLAIN_LIST = 32;

    /** Longer lists are loaded once, rather than parsed again with each batch of rows. */
    private static final int LONGEST_WRITTEN_LIST = 2_000;

    /** SQL for a value, which is of {@link Multi#type} if {@code multi}. */
    record Value(String sql, boolean multi) {
        String asMulti() {
            return multi ? sql : Multi.ofScalar(sql);
        }

        /** For comparing whole, where a bare value equals an array of it alone. */
        String whole(Type type) {
            return multi ? Multi.compared(sql, type) : sql;
        }
    }

    private final PlanWriter plans;
    private final Set<Column> multi;
    private final boolean inJoin;

    ExprWriter(PlanWriter plans, Set<Column> multi, boolean inJoin) {
        this.plans = plans;
        this.multi = multi;
        this.inJoin = inJoin;
    }

    /** SQL for exactly one value. */
    String single(Expr expr) {
        return single(expr, write(expr));
    }

    private static String single(Expr expr, Value value) {
        return value.multi() ? Multi.single(value.sql(), ExprText.subject(expr)) : value.sql();
    }

    /** SQL to sort by, without the direction. */
    String sortValue(SortKey key) {
        Value value = write(key.value());
        return value.multi()
                ? (key.descending() ? "list_max(" : "list_min(") + Multi.items(value.sql()) + ")"
                : value.sql();
    }

    Value write(Expr expr) {
        if (expr instanceof Expr.Ref ref) {
            return new Value(SqlText.name(ref.column()), multi.contains(ref.column()));
        } else if (expr instanceof Expr.Literal literal) {
            return literal.value() instanceof List<?> list && !(literal.type() instanceof Type.Array)
                    ? new Value(Multi.ofList(SqlText.literal(list, new Type.Array(literal.type())), "false"), true)
                    : plain(SqlText.literal(literal.value(), literal.type()));
        } else if (expr instanceof Expr.Call call) {
            return call(call);
        } else if (expr instanceof Expr.Cast cast) {
            return cast(cast);
        } else if (expr instanceof Expr.Case choice) {
            return choice(choice);
        } else if (expr instanceof Expr.Elements elements) {
            Value value = write(elements.operand());
            return plain(
                    value.multi() ? Multi.values(value.sql()) : Templates.of("nullif([{0}], [NULL])", value.sql()));
        } else if (expr instanceof Expr.Spread spread) {
            return spread.array() instanceof Expr.Elements elements
                    ? write(elements.operand())
                    : new Value(Multi.ofList(single(spread.array())), true);
        } else if (expr instanceof Expr.Lambda lambda) {
            return plain(
                    "lambda " + lambda.parameters().stream().map(SqlText::name).collect(Collectors.joining(", ")) + ": "
                            + single(lambda.body()));
        } else if (expr instanceof Expr.Subquery subquery) {
            return subquery(subquery);
        }
        return plain("(" + condition(expr) + ")");
    }

    private static Value plain(String sql) {
        return new Value(sql, false);
    }

    private String condition(Expr expr) {
        if (expr instanceof Expr.And and) {
            return and.terms().stream().map(this::truth).collect(Collectors.joining(" AND "));
        } else if (expr instanceof Expr.Or or) {
            return or.terms().stream().map(this::truth).collect(Collectors.joining(" OR "));
        } else if (expr instanceof Expr.Not not) {
            return "NOT " + truth(not.operand());
        } else if (expr instanceof Expr.IsNull isNull) {
            return write(isNull.operand()).sql() + " IS NULL";
        } else if (expr instanceof Expr.In in) {
            return in(in);
        }
        return compare((Expr.Compare) expr);
    }

    /** A condition; an array of booleans is true if any is. */
    String truth(Expr expr) {
        return anyElement(write(expr), element -> element);
    }

    private String anyElement(Value value, UnaryOperator<String> test) {
        if (!value.multi()) {
            return test.apply(value.sql());
        }
        String element = plans.newName("e");
        return "list_bool_or(list_transform(" + Multi.items(value.sql()) + ", lambda " + element + ": "
                + test.apply(element) + "))";
    }

    private String compare(Expr.Compare compare) {
        Value left = write(compare.left());
        Value right = write(compare.right());
        String symbol = " " + compare.comparison().symbol() + " ";
        if (compare.comparison() == Comparison.SAME) {
            return left.multi() || right.multi()
                    ? Multi.compared(left.asMulti(), compare.left().type())
                            + symbol
                            + Multi.compared(right.asMulti(), compare.right().type())
                    : left.sql() + symbol + right.sql();
        } else if (inJoin && compare.comparison() == Comparison.EQUAL && !(compare.right() instanceof Expr.Literal)) {
            return single(compare.left(), left) + symbol + single(compare.right(), right);
        }
        return anyElement(left, a -> anyElement(right, b -> a + symbol + b));
    }

    private String in(Expr.In in) {
        Value value = write(in.value());
        Type type = in.value().type();
        if (in.candidates().isEmpty()) {
            return "CASE WHEN " + value.sql() + " IS NOT NULL THEN false END";
        } else if (value.multi()) {
            return "list_has_any(" + Multi.items(value.sql()) + ", "
                    + SqlText.literal(in.candidates(), new Type.Array(type)) + ")";
        } else if (in.candidates().size() > LONGEST_PLAIN_LIST && !inJoin && plans.allowsSubqueries(in)) {
            return value.sql() + " IN (" + candidates(in) + ")";
        }
        return in.candidates().stream()
                .map(candidate -> SqlText.literal(candidate, type))
                .collect(Collectors.joining(", ", value.sql() + " IN (", ")"));
    }

    private String candidates(Expr.In in) {
        if (in.candidates().size() <= LONGEST_WRITTEN_LIST) {
            return "SELECT unnest("
                    + SqlText.literal(in.candidates(), new Type.Array(in.value().type())) + ")";
        }
        LocalTable.Reading stored = plans.workspace().candidatesOf(in);
        return "SELECT " + stored.values().get(0) + " FROM " + stored.from();
    }

    private Value choice(Expr.Case choice) {
        List<Value> results =
                choice.branches().stream().map(when -> write(when.result())).toList();
        Value otherwise = write(choice.otherwise());
        boolean anyMulti = otherwise.multi() || results.stream().anyMatch(Value::multi);
        StringBuilder sql = new StringBuilder("(CASE");
        for (int i = 0; i < results.size(); i++) {
            sql.append(" WHEN ")
                    .append(truth(choice.branches().get(i).condition()))
                    .append(" THEN ")
                    .append(anyMulti ? results.get(i).asMulti() : results.get(i).sql());
        }
        return new Value(sql + " ELSE " + (anyMulti ? otherwise.asMulti() : otherwise.sql()) + " END)", anyMulti);
    }

    private Value cast(Expr.Cast cast) {
        if (cast.operand().type() == Scalar.NULL) {
            return plain(SqlText.literal(null, cast.type()));
        }
        String template = plans.casts().template(cast);
        Routine routine =
                template != null ? Routine.sql("cast", template) : plans.casts().routine(cast);
        Expr.Call call = new Expr.Call(routine, List.of(cast.operand()), cast.type());
        String shortcut = template == null ? Casts.shortcut(cast) : null;
        Expr.Call whole = shortcut == null
                ? call
                : new Expr.Call(
                        Routine.sql("cast", "coalesce(" + shortcut + ", " + apply(call, List.of("{0}")) + ")"),
                        call.arguments(),
                        call.type());
        return eachElement(write(cast.operand()), element -> apply(whole, List.of(element)));
    }

    private Value eachElement(Value value, UnaryOperator<String> change) {
        if (!value.multi()) {
            return plain(change.apply(value.sql()));
        }
        String whole = plans.newName("f");
        String element = plans.newName("e");
        String changed =
                "list_transform(" + Multi.items(whole) + ", lambda " + element + ": " + change.apply(element) + ")";
        return new Value(
                "list_transform([" + value.sql() + "], lambda " + whole + ": "
                        + Multi.ofList(changed, Multi.isBare(whole)) + ")[1]",
                true);
    }

    private Value call(Expr.Call call) {
        Routine routine = call.routine();
        List<Expr> given = call.arguments();
        List<Value> values = given.stream().map(this::write).toList();
        if (routine.is(Routine.Trait.PASSES_ARRAYS)
                && values.stream().anyMatch(Value::multi)
                && routine.implementation() instanceof Routine.Template template) {
            return new Value(
                    "("
                            + Templates.scalar(
                                    template.sql(),
                                    values.stream().map(Value::asMulti).toList(),
                                    i -> Exprs.isRandom(given.get(i)))
                            + ")",
                    true);
        }
        List<String> arguments = new ArrayList<>();
        IntStream.range(0, given.size()).forEach(i -> arguments.add(single(given.get(i), values.get(i))));
        UnaryOperator<String> onElement = element -> {
            arguments.set(0, element);
            return apply(call, arguments);
        };
        if (routine.is(Routine.Trait.ANY_ELEMENT)) {
            return plain(anyElement(values.get(0), onElement));
        }
        return routine.is(Routine.Trait.EACH_ELEMENT)
                ? eachElement(values.get(0), onElement)
                : plain(apply(call, arguments));
    }

    private String apply(Expr.Call call, List<String> arguments) {
        Routine.Implementation implementation = call.routine().implementation();
        String template = implementation instanceof Routine.Template given
                ? given.sql()
                : implementation instanceof TimeSpan span
                                && call.arguments().get(0).type() == Scalar.TIMESTAMP
                        ? template(span)
                        : null;
        return template == null
                ? plans.query().call(call, arguments)
                : SqlText.cast(
                        Templates.scalar(
                                template,
                                arguments,
                                i -> Exprs.isRandom(call.arguments().get(i))),
                        call.type());
    }

    /** Spans of one length are simple enough to stay in DuckDB. */
    private static @Nullable String template(TimeSpan span) {
        return span.isUniform()
                ? "make_timestamp(epoch_us({0}) - (epoch_us({0}) % N + N) % N)"
                        .replace("N", Long.toString(span.length().toMillis() * 1000))
                : null;
    }

    private Value subquery(Expr.Subquery subquery) {
        SqlRelation rows = plans.write(subquery.plan(), multi);
        String from = " FROM (" + rows.sql() + ")";
        if (subquery.kind() == Expr.SubqueryKind.EXISTS) {
            return plain("(EXISTS (SELECT 1" + from + "))");
        }
        Column first = subquery.columns().get(0);
        if (subquery.kind() == Expr.SubqueryKind.SCALAR) {
            return new Value(
                    "(SELECT " + SqlText.name(first) + from + ")", rows.multi().contains(first));
        } else if (subquery.columns().size() > 1) {
            ExprWriter inner = new ExprWriter(plans, rows.multi(), false);
            return plain("((" + subquery.values().stream().map(this::single).collect(Collectors.joining(", "))
                    + ") IN (SELECT "
                    + subquery.columns().stream()
                            .map(column -> inner.single(column.ref()))
                            .collect(Collectors.joining(", "))
                    + from + "))");
        }
        String name = SqlText.name(first);
        String test = " IN (SELECT "
                + (rows.multi().contains(first) ? "unnest(coalesce(" + Multi.values(name) + ", [NULL]))" : name) + from
                + ")";
        Value value = write(subquery.values().get(0));
        if (!value.multi()) {
            return plain("(" + value.sql() + test + ")");
        }
        String elements = "(SELECT unnest(coalesce(" + Multi.values(value.sql()) + ", [NULL])) AS element)";
        return plain("(SELECT CAST(nullif(max(coalesce(CAST(element" + test
                + " AS INTEGER) * 2, 1)), 1) AS BOOLEAN) FROM " + elements + ")");
    }
}
