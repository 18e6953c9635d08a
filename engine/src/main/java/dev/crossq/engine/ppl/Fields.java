package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.spelling.Spellings;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.grammar.ast.Expression;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and moves the fields that commands name. */
public final class Fields {
    public static final String TIMESTAMP = "@timestamp";

    private Fields() {}

    /** The visible field that a name means, with or without an alias before it. Members and metadata are none. */
    public static Optional<Scope.Field> visible(Scope scope, String path) {
        return scope.named(path)
                .or(() -> scope.fields().stream()
                        .filter(field ->
                                field.qualifiers().stream().anyMatch(alias -> path.equals(alias + "." + field.name())))
                        .flatMap(field -> !field.hidden()
                                ? Stream.of(field)
                                : scope.visible().stream()
                                        .filter(shown -> shown.column().equals(field.column())))
                        .findFirst());
    }

    /** The name of the field that a command replaces when it is given this one. */
    public static String target(Scope scope, Expression.Name name) {
        return visible(scope, name.path()).map(Scope.Field::name).orElse(name.path());
    }

    /** The value of a field of these rows, and never of the query around them. */
    public static Expr value(Relation rows, Expression.Name name, Analysis analysis) {
        return analyzer(rows, analysis).field(name.path(), name.span());
    }

    public static ExpressionAnalyzer analyzer(Relation rows, Analysis analysis) {
        return analysis.expressions(rows.scope().alone());
    }

    /** An analyzer in which an aggregate that has been computed, such as {@code count()}, stands for its column. */
    public static ExpressionAnalyzer afterAggregates(Relation rows, Analysis analysis) {
        return analysis.expressions(rows.scope()).withOverrides(part -> {
            Expr column = analysis.namedAfter(part, rows.scope());
            return column != null
                            && part instanceof Expression.Call call
                            && Spellings.aggregates(call, analysis.dialect())
                    ? column
                    : null;
        });
    }

    /** Adds a column to those of a result, unless another one has its name. */
    public static void add(Map<String, Expr> fields, String name, Expr value) {
        Expr earlier = fields.put(name, value);
        if (earlier != null && !earlier.equals(value)) {
            throw QueryException.invalid(null, "two columns are named '" + name + "'", "give one another name with as");
        }
    }

    /** Drops a name, also where it is hidden. */
    public static Scope without(Scope scope, String name) {
        return scope.without(field -> field.name().equals(name));
    }

    public static Expr allPresent(Collection<Expr> values) {
        return Exprs.and(values.stream().map(Exprs::notNull).toList());
    }
}
