package dev.crossq.grammar.sql;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;

/** What stands between WITH and ORDER BY. A query in brackets is a {@link SqlQuery} again. */
public sealed interface QueryBody permits SqlQuery, Select, QueryBody.SetOperation, QueryBody.Rows {
    Span span();

    <R> R accept(Visitor<R> visitor);

    /** Has a method for each kind of node. */
    interface Visitor<R> {
        R visit(Select node);

        R visit(SqlQuery node);

        R visit(SetOperation node);

        R visit(Rows node);
    }

    /** A chain of one operator, applied from left to right. */
    record SetOperation(Span span, SetOperator operator, boolean all, List<QueryBody> operands) implements QueryBody {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** VALUES. */
    record Rows(Span span, List<List<Expression>> rows) implements QueryBody {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
