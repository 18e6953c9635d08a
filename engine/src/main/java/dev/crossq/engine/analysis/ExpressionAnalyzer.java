package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Subject;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.SortItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves and types the expressions of one scope. The {@code with} methods give a copy that allows more. */
public final class ExpressionAnalyzer {
    /** How the subqueries of an expression are lowered. */
    @FunctionalInterface
    public interface SubqueryPlanner {
        Relation plan(Query query, Scope outer);
    }

    /** What is allowed where the expression stands. */
    record Context(
            @Nullable Aggregation aggregation,
            @Nullable Windows windows,
            @Nullable WindowSpec implicitWindow,
            Leniency leniency,
            SubqueryPlanner subqueries,
            Function<Expression, @Nullable Expr> overrides) {}

    /** What becomes of a name that is unknown, or whose type the indices disagree on. */
    enum Leniency {
        /** Both are errors. */
        NONE,
        /** Both are errors, and an unknown name may be text that lacks its quotes. */
        BESIDE_TEXT,
        /** The cast settles a conflict. */
        UNDER_CAST,
        /** An unknown field is null, and a conflict passes. */
        UNKNOWN_IS_NULL,
        /** An unknown field is null, but a conflict is still an error. */
        OPTIONAL
    }

    private static final Set<String> BARE_FUNCTIONS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    private final Analysis analysis;
    private final Scope scope;
    private final Context context;

    ExpressionAnalyzer(Analysis analysis, Scope scope) {
        this(analysis, scope, new Context(null, null, null, Leniency.NONE, analysis::plan, expression -> null));
    }

    private ExpressionAnalyzer(Analysis analysis, Scope scope, Context context) {
        this.analysis = analysis;
        this.scope = scope;
        this.context = context;
    }

    /** Allows aggregate calls, adding them to {@code aggregation}; null forbids them again. */
    public ExpressionAnalyzer withAggregates(@Nullable Aggregation aggregation) {
        return in(new Context(
                aggregation,
                context.windows,
                context.implicitWindow,
                context.leniency,
                context.subqueries,
                context.overrides));
    }

    /** Allows calls with OVER and, if {@code implicit} is given, takes any aggregate call to be over that window. */
    public ExpressionAnalyzer withWindows(@Nullable Windows windows, @Nullable WindowSpec implicit) {
        return in(new Context(
                context.aggregation, windows, implicit, context.leniency, context.subqueries, context.overrides));
    }

    public boolean allowsAggregates() {
        return context.aggregation != null;
    }

    public ExpressionAnalyzer withSubqueries(SubqueryPlanner subqueries) {
        return in(new Context(
                context.aggregation,
                context.windows,
                context.implicitWindow,
                context.leniency,
                subqueries,
                context.overrides));
    }

    /** Asks {@code overrides} first about every part of an expression, as for select-list aliases. Null passes. */
    public ExpressionAnalyzer withOverrides(Function<Expression, @Nullable Expr> overrides) {
        return in(new Context(
                context.aggregation,
                context.windows,
                context.implicitWindow,
                context.leniency,
                context.subqueries,
                overrides));
    }

    ExpressionAnalyzer with(Leniency leniency) {
        return in(new Context(
                context.aggregation,
                context.windows,
                context.implicitWindow,
                leniency,
                context.subqueries,
                context.overrides));
    }

    private ExpressionAnalyzer in(Context other) {
        return new ExpressionAnalyzer(analysis, scope, other);
    }

    ExpressionAnalyzer in(Scope other) {
        return new ExpressionAnalyzer(analysis, other, context);
    }

    Analysis analysis() {
        return analysis;
    }

    Scope scope() {
        return scope;
    }

    Context context() {
        return context;
    }

    public Expr analyze(Expression expression) {
        return Analysis.at(expression.span(), () -> lower(expression));
    }

    public Expr condition(Expression expression) {
        return Analysis.at(expression.span(), () -> analysis.typing().asCondition(lower(expression)));
    }

    public SortKey sortKey(SortItem item) {
        return new SortKey(analyze(item.expression()), item.descending(), item.putsNullsFirst());
    }

    /** What a dotted name means, or null if nothing. */
    public @Nullable Expr find(String path) {
        return new Names(analysis, scope).find(path);
    }

    /** What a dotted name means. An unknown one is an error at once. */
    public Expr field(String path, @Nullable Span span) {
        Expr found = find(path);
        if (found == null) {
            throw new QueryException(
                    QueryException.Kind.NOT_FOUND,
                    List.of(new Names(analysis, scope).unknown(path, span, false)),
                    null);
        }
        return withoutConflict(found, span);
    }

    /** Calls a function of the catalogue, aggregates too where they are allowed, on analyzed arguments. */
    public Expr call(String function, Expr... arguments) {
        return Calls.resolve(this, function, List.of(arguments));
    }

    private Expr lower(Expression expression) {
        Expr override = context.overrides.apply(expression);
        if (override != null) {
            return override;
        } else if (expression instanceof Expression.Name name) {
            return name(name);
        } else if (expression instanceof Expression.Case choice) {
            return choice(choice, null);
        } else if (context.leniency != Leniency.NONE) {
            return with(Leniency.NONE).lower(expression);
        } else if (expression instanceof Expression.Literal literal) {
            return literal(literal.value());
        } else if (expression instanceof Expression.Parameter parameter) {
            return new Expr.Literal(
                    SourceParameters.value(parameter.name(), analysis.options().parameters()), Scalar.TEXT);
        } else if (expression instanceof Expression.Operation operation) {
            return new Operations(this).lower(operation);
        } else if (expression instanceof Expression.Call call) {
            return Calls.resolve(this, call);
        } else if (expression instanceof Expression.Cast cast) {
            return cast(cast);
        } else if (expression instanceof Expression.ScalarQuery
                || expression instanceof Expression.Exists
                || expression instanceof Expression.AnyQuery
                || expression instanceof Expression.InQuery) {
            return new Subqueries(this).lower(expression);
        }
        throw QueryException.invalid(
                null,
                "'" + analysis.textOf(expression.span()) + "' cannot stand here",
                expression instanceof Expression.Interval
                        ? "a number with a unit is a length of time, to add to a time or subtract from one"
                        : expression instanceof Expression.FieldList ? "an array is written array(1, 2)" : null);
    }

    private static Expr literal(@Nullable Object value) {
        if (value == null) {
            return Exprs.nullOf(Scalar.NULL);
        } else if (value instanceof Number) {
            return Typing.number(Objects.requireNonNull(Conversions.decimal(value)));
        }
        return new Expr.Literal(value, value instanceof Boolean ? Scalar.BOOLEAN : Scalar.KEYWORD);
    }

    private Expr name(Expression.Name name) {
        Expr found = find(name.path());
        if (found != null) {
            return context.leniency == Leniency.UNDER_CAST || context.leniency == Leniency.UNKNOWN_IS_NULL
                    ? found
                    : withoutConflict(found, name.span());
        } else if (BARE_FUNCTIONS.contains(name.path().toLowerCase(Locale.ROOT))) {
            return call(name.path());
        } else if (context.leniency != Leniency.UNKNOWN_IS_NULL && context.leniency != Leniency.OPTIONAL) {
            analysis.unknown(new Names(analysis, scope)
                    .unknown(name.path(), name.span(), context.leniency == Leniency.BESIDE_TEXT));
        }
        return Exprs.nullOf(Scalar.NULL);
    }

    private static Expr withoutConflict(Expr value, @Nullable Span span) {
        Column.Origin origin = value instanceof Expr.Ref ref ? ref.column().origin() : null;
        if (origin != null && origin.attribute() instanceof Attribute.Field field) {
            String conflict =
                    Objects.requireNonNull(origin.table().field(field.path())).conflict();
            if (conflict != null) {
                throw QueryException.invalid(
                        span, conflict, "settle it with a cast, such as " + field.path() + "::string");
            }
        }
        return value;
    }

    private Expr cast(Expression.Cast cast) {
        Type type = Types.named(cast.type());
        if (type == null) {
            throw QueryException.invalid(
                    cast.span(),
                    "unknown type '" + cast.type() + "'",
                    Suggestions.didYouMean(cast.type(), Types.names()));
        }
        Expr written = type.isString() && cast.operand() instanceof Expression.Name
                ? AsWritten.of(with(Leniency.UNDER_CAST).analyze(cast.operand()), analysis)
                : null;
        if (written != null) {
            return written;
        }
        if (type.isString()
                && !cast.lenient()
                && analysis.language() == Language.PPL
                && !(cast.operand() instanceof Expression.Case)) {
            // PPL spells a boolean TRUE or FALSE.
            return analysis.typing()
                    .coerce(call("tostring", with(Leniency.UNDER_CAST).analyze(cast.operand())), type);
        }
        Expr.OnFailure onFailure = cast.lenient() ? Expr.OnFailure.WARN : Expr.OnFailure.ERROR;
        if (type == Scalar.TIMESTAMP && !(cast.operand() instanceof Expression.Case)) {
            Expr value = with(Leniency.UNDER_CAST).analyze(cast.operand());
            return analysis.typing().cast(value, analysis.typing().instantType(value), onFailure);
        }
        return cast(cast.operand(), type, onFailure);
    }

    /** Casts each branch of a CASE by itself, so that a branch of the right type stays as it is. */
    public Expr cast(Expression operand, Type type, Expr.OnFailure onFailure) {
        UnaryOperator<Expr> conversion = value -> analysis.typing().cast(value, type, onFailure);
        return operand instanceof Expression.Case choice
                ? with(Leniency.UNDER_CAST).choice(choice, conversion)
                : conversion.apply(with(Leniency.UNDER_CAST).analyze(operand));
    }

    private Expr choice(Expression.Case choice, @Nullable UnaryOperator<Expr> conversion) {
        ExpressionAnalyzer strict = with(Leniency.NONE);
        if (choice.subject() == null) {
            return choice(choice, strict::condition, conversion);
        }
        return Subject.tested(
                strict.analyze(choice.subject()),
                choice.branches().size(),
                subject -> choice(choice, value -> strict.equality(subject, value), conversion));
    }

    private Expr equality(Expr subject, Expression value) {
        return Analysis.at(value.span(), () -> analysis.comparisons().compare(Comparison.EQUAL, subject, lower(value)));
    }

    private Expr choice(
            Expression.Case choice, Function<Expression, Expr> test, @Nullable UnaryOperator<Expr> conversion) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (Expression.When branch : choice.branches()) {
            Expr condition = test.apply(branch.condition());
            boolean guarded = branch.condition() instanceof Expression.Call call
                    && call.name().equalsIgnoreCase("is_mapped");
            conditions.add(condition);
            results.add((guarded ? with(Leniency.UNKNOWN_IS_NULL) : this).analyze(branch.result()));
        }
        results.add(choice.otherwise() == null ? Exprs.nullOf(Scalar.NULL) : analyze(choice.otherwise()));
        List<Expr> typed = conversion == null
                ? analysis.typing().unify(results)
                : results.stream().map(conversion).toList();
        return new Expr.Case(
                IntStream.range(0, conditions.size())
                        .mapToObj(i -> new Expr.When(conditions.get(i), typed.get(i)))
                        .toList(),
                typed.get(conditions.size()));
    }
}
