package dev.crossq.grammar.sql;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;

/** What stands between WITH and ORDER BY. A query in brackets is a {@link SqlQuery} again. */
public sealed interface QueryBody permits SqlQuery, Select, QueryBody.SetOperation, QueryBody.Rows {
    Span span();

    /** A chain of one operator, applied from left to right. */
    record SetOperation(Span span, SetOperator operator, boolean all, List<QueryBody> operands) implements QueryBody {}

    /** VALUES. */
    record Rows(Span span, List<List<Expression>> rows) implements QueryBody {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
