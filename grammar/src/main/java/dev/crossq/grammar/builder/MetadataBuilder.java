package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.sourceName;
import static dev.crossq.grammar.builder.Syntax.sourceNames;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Metadata;
import dev.crossq.grammar.generated.QueryParser.DescribeContext;
import dev.crossq.grammar.generated.QueryParser.MetadataContext;
import dev.crossq.grammar.generated.QueryParser.ShowContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import java.util.List;

/** Builds SHOW and DESCRIBE. */
final class MetadataBuilder extends QueryParserBaseVisitor<Metadata> {
    private static final int MAX_SAMPLE = 1_000_000;

    private MetadataBuilder() {}

    static Metadata build(MetadataContext rule) {
        return rule.accept(new MetadataBuilder());
    }

    @Override
    public Metadata visitDescribe(DescribeContext describe) {
        int sample = describe.sample == null ? 0 : (int) word(describe.sample).asInteger("sample", 0, MAX_SAMPLE);
        return new Metadata.Describe(
                span(describe),
                sourceNames(describe.sourceNames()),
                describe.TABLES() != null,
                describe.columns == null ? null : text(describe.columns.start),
                sample);
    }

    @Override
    public Metadata visitShow(ShowContext show) {
        String subject = lowerCase(show.subject.start);
        if (subject.equals("tables")) {
            return new Metadata.ShowTables(span(show), show.pattern == null ? null : sourceName(show.pattern.start));
        }
        if (!subject.equals("clusters") && !subject.equals("datasources")) {
            String similar = Suggestions.didYouMean(subject, List.of("tables", "clusters", "datasources"));
            throw unexpected(
                    show.subject.start, similar != null ? similar : "expected tables, clusters or datasources");
        }
        if (show.LIKE() != null) {
            throw unexpected(show.LIKE().getSymbol(), "only SHOW TABLES takes a pattern");
        }
        return subject.equals("clusters")
                ? new Metadata.ShowClusters(span(show))
                : new Metadata.ShowDataSources(span(show));
    }
}
