package dev.crossq.engine.ppl.patterns;

import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

public final class PatternsLowering implements Lowering<TextCommand.Patterns> {
    private static final String COUNT = "pattern_count";
    private static final String SAMPLES = "sample_logs";

    @Override
    public Relation lower(TextCommand.Patterns command, Relation input, Analysis analysis) {
        Options options = command.options()
                .allow(
                        "patterns",
                        "method",
                        "mode",
                        "max_sample_count",
                        "buffer_limit",
                        "show_numbered_token",
                        "new_field",
                        "pattern",
                        "variable_count_threshold",
                        "frequency_threshold_percentage");
        boolean brain = options.choice("method", "simple_pattern", "simple_pattern", "brain")
                .equals("brain");
        boolean aggregates =
                options.choice("mode", "label", "label", "aggregation").equals("aggregation");
        String name = options.text("new_field", "patterns_field");
        ExpressionAnalyzer analyzer = analysis.expressions(input.scope());
        Operands operands = new Operands(input.scope(), analysis);
        Expr text = analysis.typing().coerce(Typing.spread(analyzer.analyze(command.text())), Scalar.KEYWORD);
        List<Assignment> keys = command.by().stream()
                .map(key -> Assignment.of(operands.label(key), analyzer.analyze(key.expression())))
                .toList();

        Relation rows = input;
        Expr masked = brain ? Masks.apply(text) : text;
        if (brain && aggregates) {
            // Learning and counting both need every line, which is then fetched and masked once.
            List<Expr> needed = Stream.concat(
                            Stream.of(text, masked), keys.stream().map(Assignment::value))
                    .toList();
            rows = analysis.materialize(
                    input.filter(Exprs.notNull(text)).select(Collections.nCopies(needed.size(), name), needed));
            Iterator<Column> stored = rows.scope().columns().iterator();
            text = stored.next().ref();
            masked = stored.next().ref();
            keys = keys.stream()
                    .map(key -> new Assignment(key.column(), stored.next().ref()))
                    .toList();
        }
        Word custom = options.get("pattern");
        Expr pattern = Exprs.coalesce(
                brain
                        ? BrainTraining.patternOf(rows.plan(), masked, keys, options, analysis)
                        : Regexes.replace(
                                text,
                                Exprs.literal(
                                        custom == null || custom.text().isEmpty()
                                                ? "[a-zA-Z0-9]+"
                                                : operands.regex(custom)),
                                Exprs.literal(Placeholders.ANY),
                                Regexes.EVERY),
                Exprs.literal(""));
        boolean numbered = options.flag("show_numbered_token", false);
        if (!aggregates) {
            return rows.set(labels(name, pattern, new Expr.Elements(text), numbered));
        }

        Aggregation groups = new Aggregation(analysis, rows.scope());
        Map<String, Expr> fields = new LinkedHashMap<>();
        Expr label = groups.groupBy(name, pattern).ref();
        if (!brain) {
            fields.put(name, label);
        }
        List<SortKey> keyOrder = new ArrayList<>();
        for (Assignment key : keys) {
            Expr value = groups.groupBy(key.column().name(), key.value()).ref();
            fields.put(key.column().name(), value);
            keyOrder.add(SortKey.of(value, false));
        }
        Expr count = groups.add(AggregateCall.countRows(COUNT)).ref();
        Expr samples = groups.analyzer()
                .call("take", text, Exprs.literal(options.integer("max_sample_count", 10, 1, Integer.MAX_VALUE)));
        fields.put(name, label);
        fields.put(COUNT, count);
        fields.putAll(labels(name, label, samples, numbered));
        fields.put(SAMPLES, samples);
        keyOrder.add(SortKey.of(count, true));
        return new Relation(groups.planInKeyOrder(rows.plan()), rows.scope().closed(List.of()))
                .sort(brain ? keyOrder : List.of())
                .set(fields);
    }

    private static Map<String, Expr> labels(String name, Expr pattern, Expr lines, boolean numbered) {
        Map<String, Expr> fields = new LinkedHashMap<>();
        fields.put(name, numbered ? Placeholders.numbered(pattern) : pattern);
        if (numbered) {
            fields.put("tokens", Placeholders.values(pattern, lines));
        }
        return fields;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "patterns",
                "patterns FIELD [by KEY, ...] [method=simple_pattern|brain] [mode=label|aggregation] [new_field=NAME] [max_sample_count=N] [show_numbered_token=BOOL] [pattern=REGEX] [variable_count_threshold=N] [frequency_threshold_percentage=SHARE]",
                "Gives each line its pattern in patterns_field, or with mode=aggregation counts the lines of each. simple_pattern puts <*> for every word, or every match of pattern; brain keeps the words that similar lines share.",
                "source=logs | patterns message method=brain mode=aggregation max_sample_count=1 | head 5"));
    }
}
