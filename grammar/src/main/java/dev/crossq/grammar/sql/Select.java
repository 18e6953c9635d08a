package dev.crossq.grammar.sql;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, without its ORDER BY and LIMIT.
 *
 * @param groupingSets positions in {@code groups}, with ROLLUP and CUBE spelt out; none for a plain GROUP BY
 */
public record Select(
        Span span,
        boolean distinct,
        List<Item> items,
        @Nullable FromItem from,
        @Nullable Expression where,
        List<Expression> groups,
        List<List<Integer>> groupingSets,
        @Nullable Expression having,
        @Nullable Expression qualify)
        implements QueryBody {
    @Override
    public <R> R accept(QueryBody.Visitor<R> visitor) {
        return visitor.visit(this);
    }

    /** The expressions of the select list, which its stars are not. */
    public List<Expression> computed() {
        return items.stream()
                .flatMap(item -> item instanceof Computed value ? Stream.of(value.expression()) : Stream.empty())
                .toList();
    }

    /** One entry of the select list. */
    public sealed interface Item {
        Span span();

        /** Calls the one of the two that is for this kind of entry. */
        void match(Consumer<Computed> ifComputed, Consumer<AllColumns> ifAll);
    }

    /** The span covers the expression as written, brackets included. */
    public record Computed(
            Span span, Expression expression, @Nullable String alias) implements Item {
        @Override
        public void match(Consumer<Computed> ifComputed, Consumer<AllColumns> ifAll) {
            ifComputed.accept(this);
        }
    }

    /** {@code *}, or {@code t.*} with a qualifier. */
    public record AllColumns(Span span, List<String> qualifier) implements Item {
        @Override
        public void match(Consumer<Computed> ifComputed, Consumer<AllColumns> ifAll) {
            ifAll.accept(this);
        }
    }
}
