package dev.crossq.engine.ppl.array;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.FieldPattern;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

public final class ForeachLowering implements Lowering<FieldCommand.Foreach> {
    @Override
    public Relation lower(FieldCommand.Foreach foreach, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                foreach.options(),
                analysis,
                "foreach",
                "mode",
                "fieldstr",
                "matchstr",
                "matchseg1",
                "matchseg2",
                "matchseg3",
                "itemstr",
                "iterstr");
        boolean ofJson = foreach.targets().stream().anyMatch(Expression.Call.class::isInstance);
        String mode = options.choice(
                "mode",
                ofJson ? "json_array" : "multifield",
                "multifield",
                "multivalue",
                "json_array",
                "auto_collections");
        if (mode.equals("multifield")) {
            CommandOptions.warnUnused(options, analysis, "when foreach repeats over fields", "itemstr", "iterstr");
            return overFields(foreach, options, input, analysis);
        }
        CommandOptions.warnUnused(
                options,
                analysis,
                "when foreach repeats over elements",
                "fieldstr",
                "matchstr",
                "matchseg1",
                "matchseg2",
                "matchseg3");
        Expr target = collection(foreach, mode, input, analysis);
        boolean readsJson = mode.equals("json_array")
                || (mode.equals("auto_collections") && target.type().isString());
        if (readsJson && target.type() instanceof Type.Array) {
            analysis.activity()
                    .warn("mode=json_array does nothing with an array that is not text; use mode=multivalue");
            return input;
        }
        return new Accumulation(foreach, options, input, analysis)
                .over(readsJson ? JsonElements.of(target, analysis) : Typing.elements(target));
    }

    private static Expr collection(FieldCommand.Foreach foreach, String mode, Relation input, Analysis analysis) {
        if (foreach.targets().size() == 1) {
            return analysis.expressions(input.scope()).analyze(foreach.targets().get(0));
        }
        return input.scope().visible().stream()
                .filter(field -> foreach.targets().isEmpty()
                        && mode.equals("auto_collections")
                        && field.type() instanceof Type.Array)
                .findFirst()
                .orElseThrow(() -> QueryException.invalid("foreach with mode=" + mode + " needs exactly one array"))
                .ref();
    }

    private static Relation overFields(
            FieldCommand.Foreach foreach, Options options, Relation input, Analysis analysis) {
        Relation rows = input;
        for (Map.Entry<String, List<String>> field :
                matches(foreach, input, analysis).entrySet()) {
            Template template = new Template(options, analysis);
            List<String> segments = field.getValue();
            template.bindText("matchstr", "matchstr", String.join("", segments));
            for (int i = 1; i <= segments.size(); i++) {
                template.bindText("matchseg" + i, "matchseg" + i, segments.get(i - 1));
            }
            template.bindField("field", "fieldstr", field.getKey());
            for (FieldCommand.Assignment assignment : foreach.body()) {
                rows = rows.set(
                        template.fill(assignment.field().path()),
                        template.analyze(assignment.value(), rows.scope(), Map.of()));
            }
        }
        return rows;
    }

    /** Each field that the targets name, with what their stars stand for. */
    private static Map<String, List<String>> matches(FieldCommand.Foreach foreach, Relation input, Analysis analysis) {
        if (foreach.targets().isEmpty()) {
            throw QueryException.invalid("foreach needs the fields to repeat over");
        }
        Map<String, List<String>> matches = new LinkedHashMap<>();
        for (Expression target : foreach.targets()) {
            FieldPattern pattern = new FieldPattern(
                    target instanceof Expression.Name name
                            ? name.path()
                            : target instanceof Expression.Literal literal
                                    ? String.valueOf(literal.value())
                                    : analysis.textOf(target.span()));
            if (pattern.isWild()) {
                pattern.select(input.scope())
                        .forEach(field -> matches.putIfAbsent(
                                field.name(), Objects.requireNonNull(pattern.captures(field.name()))));
            } else {
                analysis.expressions(input.scope()).field(pattern.text(), target.span());
                matches.put(pattern.text(), List.of());
            }
        }
        return matches;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "foreach",
                        "foreach [fieldstr=NAME] [matchstr=NAME] FIELD ... [eval NAME = EXPRESSION, ...]\nforeach mode=multivalue|json_array|auto_collections [itemstr=NAME] [iterstr=NAME] ARRAY [eval NAME = EXPRESSION, ...]",
                        "Repeats assignments for each field, where <<FIELD>> is the field and <<MATCHSTR>> what a * matched, or for each element, where <<ITEM>> is the element and <<ITER>> its index from 0.",
                        "source=logs | foreach bytes latency [eval twice_<<FIELD>> = <<FIELD>> * 2] | fields twice_* | head 5"));
    }
}
