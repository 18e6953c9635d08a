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

    /** An index pattern, a file, an entry of WITH, or a PartiQL path such as {@code e.projects}. */
    record Named(Span span, SourceName name) implements FromItem {}

    record Derived(Span span, SqlQuery query) implements FromItem {}

    /** A call such as {@code UNNEST(tags)}. */
    record Function(Span span, Expression.Call call) implements FromItem {}

    /** {@code columns} is empty unless the alias renames them. */
    record Aliased(Span span, FromItem table, String alias, List<String> columns) implements FromItem {}

    /** At most one of {@code on}, {@code using} and {@code natural} is given. */
    record Joined(
            Span span,
            JoinKind kind,
            FromItem left,
            FromItem right,
            @Nullable Expression on,
            List<Expression.Name> using,
            boolean natural)
            implements FromItem {}

    /** Two or more tables with commas between them. */
    record Listed(Span span, List<FromItem> tables) implements FromItem {}
}
