package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.SourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows to read: named indices and files, a subsearch or metadata statement, or with neither the default source. */
public record Dataset(
        Span span,
        List<SourceName> names,
        @Nullable Query query,
        @Nullable String alias) {}
