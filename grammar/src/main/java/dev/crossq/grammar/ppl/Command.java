package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;

/** One step of a pipeline. */
public interface Command {
    Span span();
}
