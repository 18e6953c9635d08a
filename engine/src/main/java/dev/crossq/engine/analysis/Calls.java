package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.Catalogue;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Over;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a function: finds its catalogue entry, and answers what the entry asks about its surroundings. */
final class Calls implements CallSite {
    private final ExpressionAnalyzer outside;
    private final ExpressionAnalyzer inside;
    private final String name;
    private final Expression.@Nullable Call syntax;
    private final @Nullable Expr[] arguments;
    private final @Nullable WindowSpec window;

    private Calls(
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

    /** Resolves a call as written, or else one on {@code given} arguments. */
    static Expr resolve(ExpressionAnalyzer analyzer, String name, Expression.@Nullable Call syntax, List<Expr> given) {
        ExpressionAnalyzer.Context context = analyzer.context();
        Language language = analyzer.analysis().language();
        Over over = syntax == null ? null : syntax.over();
        boolean mayAggregate = context.aggregation() != null || context.implicitWindow() != null || over != null;
        FunctionEntry aggregate = mayAggregate ? Catalogue.aggregate(name, language) : null;
        if (aggregate == null
                || !aggregate.takes(
                        syntax == null ? given.size() : syntax.arguments().size())) {
            FunctionEntry scalar = Catalogue.scalar(name, language);
            if (scalar != null) {
                if (syntax != null && (over != null || syntax.distinct() || syntax.filter() != null)) {
                    throw QueryException.invalid(
                            name + " is not an aggregate, so it takes no DISTINCT, FILTER or OVER");
                }
                return scalar.resolve(new Calls(analyzer, analyzer, name, syntax, given, null));
            } else if (aggregate == null) {
                throw unknown(name, syntax, language);
            }
        }
        ExpressionAnalyzer plain = analyzer.withWindows(null, null);
        WindowSpec window = over == null ? context.implicitWindow() : windowOf(over, plain);
        if (window == null && aggregate.kind() == FunctionEntry.Kind.WINDOW) {
            throw QueryException.invalid(name
                    + (language == Language.SQL ? " needs an OVER clause" : " belongs in eventstats or streamstats"));
        } else if (window != null && context.windows() == null) {
            throw QueryException.invalid("a window function cannot stand here");
        } else if (aggregate.kind() == FunctionEntry.Kind.WINDOW
                && syntax != null
                && (syntax.distinct() || syntax.filter() != null)) {
            throw QueryException.invalid(name + " is not an aggregate, so it takes no DISTINCT or FILTER");
        }
        return aggregate.resolve(
                new Calls(analyzer, window == null ? plain.withAggregates(null) : plain, name, syntax, given, window));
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
        return QueryException.invalid(
                span, "unknown function '" + name + "'", Suggestions.didYouMean(name, Catalogue.names(language)));
    }

    private static WindowSpec windowOf(Over over, ExpressionAnalyzer analyzer) {
        Over.Frame frame = over.frame();
        List<SortKey> order = over.order().stream().map(analyzer::sortKey).toList();
        List<Expr> partition = over.partition().stream().map(analyzer::analyze).toList();
        if (frame != null && frame.unit() == Over.Unit.MICROSECONDS) {
            if (order.size() != 1 || !order.get(0).value().type().isTemporal()) {
                throw QueryException.invalid(
                        "a RANGE frame with an interval needs one ORDER BY key that is a date or a time");
            }
            Expr time = order.get(0).value();
            // As a decimal, the distance keeps nanoseconds.
            Expr micros = Routine.sql(
                            "microseconds",
                            time.type() == Scalar.TIMESTAMP_NANOS
                                    ? "CAST(epoch_ns({0}) AS DECIMAL(25, 0)) * 0.001"
                                    : "epoch_us({0})",
                            Routine.Trait.EACH_ELEMENT)
                    .call(new Type.Decimal(28, 3), time);
            return new WindowSpec(
                    partition,
                    List.of(order.get(0).map(unused -> micros)),
                    new WindowSpec.Frame(WindowSpec.Unit.RANGE, frame.start(), frame.end()));
        }
        boolean byDistance = frame != null
                && frame.unit() == Over.Unit.RANGE
                && Stream.of(frame.start(), frame.end()).anyMatch(bound -> bound != null && bound != 0);
        if (byDistance && (order.size() != 1 || !order.get(0).value().type().isNumeric())) {
            throw QueryException.invalid("a RANGE frame with a distance needs one numeric ORDER BY key");
        }
        return new WindowSpec(
                partition,
                order,
                frame == null
                        ? null
                        : new WindowSpec.Frame(
                                WindowSpec.Unit.valueOf(frame.unit().name()), frame.start(), frame.end()));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Language language() {
        return inside.analysis().language();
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
        String label = name
                + given.stream()
                        .limit(1)
                        .map(value ->
                                value instanceof Expr.Ref ref ? ref.column().name() : "…")
                        .collect(Collectors.joining("", "(", ")"));
        AggregateCall call = new AggregateCall(Column.of(label, type), routine, given, distinct, filter);
        ExpressionAnalyzer.Context context = outside.context();
        return (window == null
                        ? Objects.requireNonNull(context.aggregation()).add(call)
                        : Objects.requireNonNull(context.windows()).add(window, call))
                .ref();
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
        if (sources.size() > 1 && language() == Language.SQL) {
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
        String label = attribute instanceof Attribute.Source source
                ? source.path()
                : attribute instanceof Attribute.Field field ? field.path() : name + "(…)";
        return inside.analysis().column(table, attribute, label, type).ref();
    }

    @Override
    public QueryException error(String message, @Nullable String hint) {
        return QueryException.invalid(syntax == null ? null : syntax.span(), message, hint);
    }
}
