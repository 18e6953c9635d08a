package dev.crossq.grammar.ast;

import dev.crossq.grammar.Span;

/** A statement or subquery that yields rows: a PPL pipeline, a SQL query or a metadata statement. */
public interface Query {
    Span span();
}
