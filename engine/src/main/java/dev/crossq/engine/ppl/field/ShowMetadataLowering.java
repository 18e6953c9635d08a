package dev.crossq.engine.ppl.field;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

public final class ShowMetadataLowering implements Lowering<FieldCommand.ShowMetadata> {
    /** What ES|QL can tell of a document, and crossq cannot. */
    private static final Set<String> UNAVAILABLE = Set.of("_ignored", "_index_mode", "_size", "_tsid", "_tier");

    @Override
    public Relation lower(FieldCommand.ShowMetadata metadata, Relation input, Analysis analysis) {
        Map<String, Expr> shown = new LinkedHashMap<>();
        for (Expression.Name name : metadata.fields()) {
            if (UNAVAILABLE.contains(name.path())
                    && Fields.analyzer(input, analysis).find(name.path()) == null) {
                analysis.activity().warn("crossq cannot read " + name.path() + ", so there is no such column");
            } else {
                shown.put(name.path(), Fields.value(input, name, analysis));
            }
        }
        return input.set(shown);
    }

    /** It is told of with FROM. */
    @Override
    public List<CommandHelp> help() {
        return List.of();
    }
}
