package dev.crossq.grammar.sql;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.SourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to select from. */
public sealed interface FromItem {
    Span span();

    <R> R accept(Visitor<R> visitor);

    /** Has a method for each kind of node. */
    interface Visitor<R> {
        R visit(Named node);

        R visit(Derived node);

        R visit(Function node);

        R visit(Aliased node);

        R visit(Joined node);

        R visit(Listed node);
    }

    /** An index pattern, a file, an entry of WITH, or a PartiQL path such as {@code e.projects}. */
    record Named(Span span, SourceName name) implements FromItem {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Derived(Span span, SqlQuery query) implements FromItem {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A call such as {@code UNNEST(tags)}. */
    record Function(Span span, Expression.Call call) implements FromItem {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code columns} is empty unless the alias renames them. */
    record Aliased(Span span, FromItem table, String alias, List<String> columns) implements FromItem {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** At most one of {@code on}, {@code using} and {@code natural} is given. */
    record Joined(
            Span span,
            JoinKind kind,
            FromItem left,
            FromItem right,
            @Nullable Expression on,
            List<Expression.Name> using,
            boolean natural)
            implements FromItem {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Two or more tables with commas between them. */
    record Listed(Span span, List<FromItem> tables) implements FromItem {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
