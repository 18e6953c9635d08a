package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.SourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows to read: either named indices and files, or else a subsearch or metadata statement. */
public record Dataset(
        Span span,
        List<SourceName> names,
        @Nullable Query query,
        @Nullable String alias) {}
