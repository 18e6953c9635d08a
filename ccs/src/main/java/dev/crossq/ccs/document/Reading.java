package dev.crossq.ccs.document;

/** What a hit of a response gives. */
public sealed interface Reading permits Hit, ReadAgain {}
