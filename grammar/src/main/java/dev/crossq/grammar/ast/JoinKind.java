package dev.crossq.grammar.ast;

/** The joins that both languages can spell. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    CROSS,
    SEMI,
    ANTI
}
