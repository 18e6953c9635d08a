package dev.crossq.grammar;

/** The two query languages. */
public enum Language {
    PPL,
    SQL
}
