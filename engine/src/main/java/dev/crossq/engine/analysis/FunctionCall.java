package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Provenance;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.SearchExpression;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function, which answers what its catalogue entry asks. Its arguments are analyzed {@code inside} it,
 * where less may be allowed than {@code outside}.
 */
final class FunctionCall implements CallSite {
    private final ExpressionAnalyzer outside;
    private final ExpressionAnalyzer inside;
    private final String name;
    private final Expression.@Nullable Call syntax;
    private final @Nullable Expr[] arguments;
    private final @Nullable WindowSpec window;

    FunctionCall(
            ExpressionAnalyzer outside,
            ExpressionAnalyzer inside,
            String name,
            Expression.@Nullable Call syntax,
            List<Expr> given,
            @Nullable WindowSpec window) {
        this.outside = outside;
        this.inside = inside;
        this.name = name.toLowerCase(Locale.ROOT);
        this.syntax = syntax;
        this.arguments = syntax == null
                ? given.toArray(Expr[]::new)
                : new Expr[syntax.arguments().size()];
        this.window = window;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Dialect dialect() {
        return inside.dialect(syntax);
    }

    @Override
    public Span span() {
        return syntax == null ? new Span(0, 0) : syntax.span();
    }

    @Override
    public void warn(String message) {
        inside.analysis().activity().warn(message);
    }

    @Override
    public Expr search(SearchExpression search) {

        return SearchFilter.neverNull(search, inside);
    }

    @Override
    public Typing typing() {
        return inside.analysis().typing();
    }

    @Override
    public int size() {
        return arguments.length;
    }

    @Override
    public @Nullable Expression syntax(int index) {
        return syntax == null ? null : syntax.arguments().get(index);
    }

    @Override
    public Expr argument(int index) {
        Expr argument = arguments[index];
        if (argument == null) {
            argument = analyze(Objects.requireNonNull(syntax(index)));
            arguments[index] = argument;
        }
        return argument;
    }

    @Override
    public Expr argumentOrNull(int index) {
        return syntax(index) instanceof Expression.Name field
                ? inside.with(ExpressionAnalyzer.Leniency.OPTIONAL).analyze(field)
                : argument(index);
    }

    @Override
    public boolean ignoresNulls() {
        return syntax != null && syntax.ignoresNulls();
    }

    @Override
    public boolean isOverWindow() {
        return window != null;
    }

    @Override
    public Expr analyze(Expression expression) {
        return inside.analyze(expression);
    }

    @Override
    public @Nullable Expr field(String path) {
        return inside.find(path);
    }

    @Override
    public String timeField() {
        return inside.analysis().timeField();
    }

    @Override
    public Expr.Lambda lambda(List<String> names, List<Type> types, Expression body) {
        List<Column> parameters = IntStream.range(0, names.size())
                .mapToObj(i -> Column.of(names.get(i), types.get(i)))
                .toList();
        Expr value = inside.in(Scope.of(parameters, inside.scope())).analyze(body);
        if (Exprs.hasSubquery(value)) {
            throw error("a subquery cannot stand inside a lambda", null);
        }
        return new Expr.Lambda(parameters, value);
    }

    @Override
    public Expr call(String function, Expr... given) {
        return inside.withAggregates(null).withWindows(null, null).call(function, given);
    }

    @Override
    public Expr.Literal constant(Expr expr, String what) {
        return inside.analysis().constant(expr, what);
    }

    @Override
    public Expr aggregate(Routine routine, List<Expr> given, Type type) {
        return add(routine, given, type, syntax != null && syntax.distinct());
    }

    @Override
    public Expr aggregateDistinct(Routine routine, List<Expr> given, Type type) {
        return add(routine, given, type, true);
    }

    private Expr add(Routine routine, List<Expr> given, Type type, boolean distinct) {
        if (distinct && given.isEmpty()) {
            throw error("DISTINCT needs a value here", null);
        } else if (distinct && routine.equals(Routines.COUNT) && approximates()) {
            return add(Routines.ESTIMATED_DISTINCT, given, type, false);
        }
        Expr filter = syntax == null || syntax.filter() == null ? Exprs.TRUE : inside.condition(syntax.filter());
        if (outside.context().filter() != null) {
            filter = Exprs.and(filter, outside.context().filter());
        }
        String label = name
                + given.stream()
                        .limit(1)
                        .map(value ->
                                value instanceof Expr.Ref ref ? ref.column().name() : "…")
                        .collect(Collectors.joining("", "(", ")"));
        AggregateCall call = new AggregateCall(
                Column.of(label, type).with(Provenance.ofAggregate(routine, given)),
                routine,
                given,
                distinct,
                filter,
                order(routine, given, distinct));
        ExpressionAnalyzer.Context context = outside.context();
        return (window == null
                        ? Objects.requireNonNull(context.aggregation()).add(call)
                        : Objects.requireNonNull(context.windows()).add(window, call))
                .ref();
    }

    /** The call's own ORDER BY, where it can change the answer. */
    private List<SortKey> order(Routine routine, List<Expr> given, boolean distinct) {
        List<SortKey> keys = syntax == null
                ? List.of()
                : syntax.order().stream().map(inside::sortKey).toList();
        if (keys.isEmpty() || !routine.is(Routine.Trait.ORDERED)) {
            return List.of();
        } else if (window != null) {
            throw error(
                    "over a window, " + name + " takes no ORDER BY of its own",
                    "put it in the OVER clause, with a frame that takes in all the rows");
        } else if (distinct && keys.stream().anyMatch(key -> !key.value().equals(given.get(0)))) {
            throw error("with DISTINCT, " + name + " can only be ordered by its own value", null);
        }
        return keys;
    }

    @Override
    public boolean approximates() {
        return inside.analysis().options().approximate();
    }

    @Override
    public Column.@Nullable Origin originOf(String path) {
        return field(path) instanceof Expr.Ref ref ? ref.column().origin() : null;
    }

    @Override
    public Table table() {
        List<Scope.Source> sources = inside.scope().sources();
        if (sources.isEmpty()) {
            throw error(
                    name + " needs the documents of an index, and these rows no longer are those",
                    "use it before grouping or appending");
        }
        if (sources.size() > 1 && dialect().has(Dialect.Trait.JOINS_HAVE_NO_MAIN_SIDE)) {
            throw error(
                    name + " does not say which side of the join it means",
                    "name a field, or call it in a subquery on that side");
        }
        return sources.get(0).table();
    }

    @Override
    public Expr read(Table table, Attribute attribute, Type type) {
        if (!table.isSearchable() && !(attribute instanceof Attribute.Field)) {
            throw error("only a cluster can answer " + name + ", and " + table.name() + " is not an index", null);
        }
        String label = attribute instanceof Attribute.SourcePath source
                ? source.path()
                : attribute instanceof Attribute.Field field ? field.path() : name + "(…)";
        return inside.analysis().column(table, attribute, label, type).ref();
    }

    @Override
    public QueryException error(String message, @Nullable String hint) {
        return QueryException.invalid(syntax == null ? null : syntax.span(), message, hint);
    }
}
