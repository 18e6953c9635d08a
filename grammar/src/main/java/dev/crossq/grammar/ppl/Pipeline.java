package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Query;
import java.util.List;

/** Commands in order. The first is a {@link SourceCommand}, or a union, multisearch or graphlookup with no input. */
public record Pipeline(Span span, List<Command> commands) implements Query {}
