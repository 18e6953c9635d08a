package dev.crossq.grammar.sql;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.SourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to select from. */
public sealed interface Table {
    Span span();

    /** An index pattern, a file, an entry of WITH, or a PartiQL path such as {@code e.projects}. */
    record Named(Span span, SourceName name) implements Table {}

    record Derived(Span span, SqlQuery query) implements Table {}

    /** A call such as {@code UNNEST(tags)}. */
    record Function(Span span, Expression.Call call) implements Table {}

    /** {@code columns} is empty unless the alias renames them. */
    record Aliased(Span span, Table table, String alias, List<String> columns) implements Table {}

    /** At most one of {@code on}, {@code using} and {@code natural} is given. */
    record Joined(
            Span span,
            JoinKind kind,
            Table left,
            Table right,
            @Nullable Expression on,
            List<Expression.Name> using,
            boolean natural)
            implements Table {}

    /** Two or more tables with commas between them. */
    record Listed(Span span, List<Table> tables) implements Table {}
}
