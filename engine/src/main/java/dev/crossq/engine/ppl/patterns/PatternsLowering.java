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
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public final class PatternsLowering implements Lowering<TextCommand.Patterns> {
    private static final String COUNT = "pattern_count";
    private static final String SAMPLES = "sample_logs";

    @Override
    public Relation lower(TextCommand.Patterns command, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                command.options(),
                analysis,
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
        checkOptions(options, brain, aggregates, analysis);
        if (!brain && !aggregates && !command.by().isEmpty()) {
            analysis.activity().warn("by has no effect unless method=brain or mode=aggregation");
        }
        ExpressionAnalyzer analyzer = analysis.expressions(input.scope());
        Operands operands = new Operands(input.scope(), analysis);
        Expr text = analysis.typing().coerce(Typing.spread(analyzer.analyze(command.text())), Scalar.KEYWORD);
        List<Assignment> keys = command.by().stream()
                .map(key -> Assignment.of(operands.label(key), analyzer.analyze(key.expression())))
                .toList();
        Lines lines = new Lines(input, text, brain ? Masks.apply(text) : simplyMasked(text, options, operands), keys);
        if (brain && aggregates) {
            // Learning and counting both need every line, which is then fetched and masked once.
            lines = lines.stored(analysis);
        }
        Expr pattern = Exprs.coalesce(
                brain
                        ? BrainTraining.patternOf(lines.rows.plan(), lines.masked, lines.keys, options, analysis)
                        : lines.masked,
                Exprs.literal(""));
        return aggregates
                ? count(lines, pattern, brain, options, analysis)
                : input.set(labels(pattern, new Expr.Elements(text), options));
    }

    /** The rows, with expressions for each one's text, that text with marks in it, and its group. */
    private record Lines(Relation rows, Expr text, Expr masked, List<Assignment> keys) {
        Lines stored(Analysis analysis) {
            List<Expr> needed = Stream.concat(
                            Stream.of(text, masked), keys.stream().map(Assignment::value))
                    .toList();
            Relation stored = analysis.materialize(
                    rows.filter(Exprs.notNull(text)).select(Collections.nCopies(needed.size(), "line"), needed));
            List<Expr> values =
                    stored.scope().columns().stream().map(Column::ref).toList();
            return new Lines(
                    stored,
                    values.get(0),
                    values.get(1),
                    IntStream.range(0, keys.size())
                            .mapToObj(i -> new Assignment(keys.get(i).column(), values.get(2 + i)))
                            .toList());
        }
    }

    private static void checkOptions(Options options, boolean brain, boolean aggregates, Analysis analysis) {
        if (brain) {
            CommandOptions.refuse(options, "pattern", "cannot be used with method=brain", null);
            // All the lines are studied, whatever it says.
            options.integer("buffer_limit", 1, 1, Long.MAX_VALUE);
        } else {
            for (String name : List.of("variable_count_threshold", "frequency_threshold_percentage", "buffer_limit")) {
                CommandOptions.refuse(options, name, "needs method=brain", null);
            }
        }
        if (!aggregates) {
            CommandOptions.warnUnused(options, analysis, "without mode=aggregation", "max_sample_count");
        }
    }

    private static Expr simplyMasked(Expr text, Options options, Operands operands) {
        Word custom = options.get("pattern");
        String regex = custom == null || custom.text().isEmpty() ? "[a-zA-Z0-9]+" : operands.regex(custom);
        return Regexes.replace(text, Exprs.literal(regex), Exprs.literal(Placeholders.ANY), Regexes.EVERY);
    }

    /** A row for each pattern of each group. Brain's come after their keys, the most frequent first. */
    private static Relation count(Lines lines, Expr pattern, boolean brain, Options options, Analysis analysis) {
        String name = patternField(options);
        Aggregation groups = new Aggregation(analysis, lines.rows.scope());
        Map<String, Expr> fields = new LinkedHashMap<>();
        Expr label = groups.groupBy(name, pattern).ref();
        if (!brain) {
            fields.put(name, label);
        }
        List<SortKey> order = new ArrayList<>();
        for (Assignment key : lines.keys) {
            Expr value = groups.groupBy(key.column().name(), key.value()).ref();
            fields.put(key.column().name(), value);
            order.add(SortKey.of(value, false));
        }
        Expr count = groups.add(AggregateCall.countRows(COUNT)).ref();
        Expr samples = groups.analyzer()
                .call("take", lines.text, Exprs.literal(options.integer("max_sample_count", 10, 1, Integer.MAX_VALUE)));
        fields.put(name, label);
        fields.put(COUNT, count);
        fields.putAll(labels(label, samples, options));
        fields.put(SAMPLES, samples);
        order.add(SortKey.of(count, true));
        return new Relation(
                        groups.planInKeyOrder(lines.rows.plan()),
                        lines.rows.scope().closed(List.of()))
                .sort(brain ? order : List.of())
                .set(fields);
    }

    private static String patternField(Options options) {
        return options.text("new_field", "patterns_field");
    }

    private static Map<String, Expr> labels(Expr pattern, Expr lines, Options options) {
        boolean numbered = options.flag("show_numbered_token", false);
        Map<String, Expr> fields = new LinkedHashMap<>();
        fields.put(patternField(options), numbered ? Placeholders.numbered(pattern) : pattern);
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
