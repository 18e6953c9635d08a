package dev.crossq.engine.plan;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.Type;
import java.time.DateTimeException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a call runs. Routines are equal if their names are, so within a statement an implementation must depend only on
 * the name and the arguments.
 */
public record Routine(String name, Implementation implementation, Set<Trait> traits) {
    public enum Trait {
        /** May give another value each time. */
        VOLATILE,
        /** A Java implementation is called with null arguments too; otherwise they give null. */
        SEES_NULLS,
        /** A predicate that holds for an array in its first argument if it holds for any element. */
        ANY_ELEMENT,
        /** Applies to each element of an array in its first argument. */
        EACH_ELEMENT,
        /** Gives one of its arguments (an aggregate, its first or a default), so arrays pass through it whole. */
        PASSES_ARRAYS,
        /** Gives the same for every timestamp within one minute. */
        BY_MINUTE,
        /** An aggregate that depends on the order of its rows. */
        ORDERED,
        /** An aggregate that is not to see rows whose first argument is null. */
        SKIPS_NULLS,
        /** An ORDERED aggregate that looks at only as many values as its second argument says. */
        TAKES_FIRST_VALUES,
        /** An aggregate that a row with only nulls for arguments does not change. */
        IGNORES_NULLS,
        /** An aggregate that repeated rows do not change. */
        IGNORES_DUPLICATES
    }

    public sealed interface Implementation {}

    /** Stands for a {@link Deferred} value, and is replaced before anything runs. */
    public non-sealed interface Pending extends Implementation {}

    /**
     * DuckDB SQL with {@code {0}}, {@code {1}}, … for the arguments and {@code {*}} for all of them ({@code {1*}}: from
     * the second on). The result is cast to the call's type. An aggregate puts {@code {distinct}} and {@code {order}}
     * inside each aggregate call's brackets and {@code {tail}} after them; a template of the plain form
     * {@code name(arguments)} gets these added.
     *
     * @param weighted an aggregate's SQL over rows that each stand for several, whose number is one more argument. It
     *     sees no row whose first argument is null.
     */
    public record Template(String sql, @Nullable String weighted) implements Implementation {
        public Template(String sql) {
            this(sql, null);
        }
    }

    /** Java code over values in their {@link dev.crossq.engine.type.Type}'s form. It may throw a QueryException. */
    @FunctionalInterface
    public non-sealed interface Java extends Implementation {
        @Nullable
        Object apply(Arguments arguments);
    }

    public static Routine sql(String name, String template, Trait... traits) {
        return new Routine(name, new Template(template), Set.of(traits));
    }

    /** This aggregate, with SQL for {@link #weighted}. */
    public Routine orWeighted(String template) {
        return new Routine(name, new Template(((Template) implementation).sql(), template), traits);
    }

    /** The same aggregate over rows that come with their number of repeats; null if there is none. */
    public @Nullable Routine weighted() {
        Set<Trait> kept =
                is(Trait.IGNORES_NULLS) ? Set.of(Trait.SKIPS_NULLS, Trait.IGNORES_NULLS) : Set.of(Trait.SKIPS_NULLS);
        return implementation instanceof Template template && template.weighted() != null
                ? new Routine("weighted " + name, new Template(template.weighted()), kept)
                : null;
    }

    public static Routine java(String name, Java code, Trait... traits) {
        return new Routine(name, code, Set.of(traits));
    }

    /** Runs a Java implementation. */
    public @Nullable Object run(@Nullable Object... values) {
        if (!is(Trait.SEES_NULLS)) {
            for (Object value : values) {
                if (value == null) {
                    return null;
                }
            }
        }
        try {
            return ((Java) implementation).apply(new Arguments(values));
        } catch (ArithmeticException | DateTimeException e) {
            throw QueryException.invalid("a value is out of range for " + label());
        }
    }

    /** The name as users know it, without what tells its overloads apart. */
    public String label() {
        return name.replaceFirst("'\\d+$", "").replace("floating_", "");
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public Expr call(Type type, Expr... arguments) {
        return new Expr.Call(this, List.of(arguments), type);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Routine routine && routine.name.equals(name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
