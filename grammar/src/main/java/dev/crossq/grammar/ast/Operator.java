package dev.crossq.grammar.ast;

/** The operators. A negated form such as NOT IN or IS NOT NULL is NOT around the plain one. */
public enum Operator {
    AND,
    OR,
    XOR,
    NOT,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    /** IS NOT DISTINCT FROM. */
    SAME,
    IS_NULL,
    /** The value, then the candidates. */
    IN,
    /** The value, then both bounds. */
    BETWEEN,
    /** The value, the pattern, and the escape character if one is given. */
    LIKE,
    ILIKE,
    CONTAINS,
    REGEXP,
    /** REGEXP, but for a dialect in which it has a meaning of its own. */
    RLIKE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** {@code a DIV b}: the whole part of the quotient. */
    QUOTIENT,
    MODULO,
    NEGATE,
    CONCAT
}
