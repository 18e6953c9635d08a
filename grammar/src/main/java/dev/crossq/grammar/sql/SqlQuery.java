package dev.crossq.grammar.sql;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.SortItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query with the clauses that apply to all of it. The limit and offset are whole numbers or parameters. */
public record SqlQuery(
        Span span,
        List<NamedQuery> with,
        QueryBody body,
        List<SortItem> order,
        @Nullable Expression limit,
        @Nullable Expression offset)
        implements Query, QueryBody {
    @Override
    public <R> R accept(QueryBody.Visitor<R> visitor) {
        return visitor.visit(this);
    }

    /** One entry of WITH. {@code columns} is empty unless it renames them. */
    public record NamedQuery(Span span, String name, List<String> columns, SqlQuery query) {}
}
