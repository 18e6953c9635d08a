package dev.crossq.engine.ppl.patterns;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Regexes;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The log parser of Yu et al., "Brain: Log Parsing with Bidirectional Parallel Tree" (2023). Words that are equally
 * frequent at their positions tend to be a line's fixed text. Lines that agree in this form a family, within which a
 * position that holds too many different words is a variable.
 */
final class Brain {
    /** What is taken for a variable at sight, in this order. */
    private static final List<Map.Entry<String, String>> MASKS = List.of(
            Map.entry("/?(?:\\d+\\.){3}\\d+(?::\\d+)?:?", "<*IP*>"),
            Map.entry(
                    "\\d{4}-\\d\\d-\\d\\d[T ]?\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{3})?(?:Z|[+-]\\d\\d:?\\d\\d)?",
                    "<*DATETIME*>"),
            Map.entry("(?i)\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b", "<*UUID*>"),
            Map.entry("(?i)0x[\\da-f]+|[a-z]+\\d+|[+-]?\\d{4,}(?:\\.\\d*)?|\\.\\d+", Placeholders.ANY),
            Map.entry("(?=[-+\\d])(?<=[^a-zA-Z\\d ])-?\\+?\\d++(?=[^a-zA-Z])", Placeholders.ANY));

    private static final Pattern WORD = Pattern.compile("[^\\s,+]+");
    private static final Pattern REPEATED_MARKS = Pattern.compile("(?:<\\*>){2,}+");

    private static final int MOST_REMEMBERED = 50_000;

    private record Placed(int position, String word) {}

    /** Lines of so many words, of which {@code fixed} occur {@code frequency} times. */
    private record Family(int length, long frequency, int fixed) {}

    private record Slot(Family family, int position) {}

    private final Map<String, String> patterns = new ConcurrentHashMap<>();
    private final long variableAt;
    private final double leastShare;
    private final Map<Placed, Long> frequencies = new HashMap<>();
    private final Map<Slot, Set<String>> variants = new HashMap<>();

    private Brain(long variableAt, double leastShare) {
        this.variableAt = variableAt;
        this.leastShare = leastShare;
    }

    /** The text with marks for what is plainly variable. */
    static Expr masked(Expr text) {
        Expr masked = text;
        for (Map.Entry<String, String> mask : MASKS) {
            masked = Regexes.replace(
                    masked, Exprs.literal(mask.getKey()), Exprs.literal(mask.getValue()), Regexes.EVERY);
        }
        return masked;
    }

    /** Studies all the {@link #masked} lines, each group of {@code keys} by itself, and gives the expression for a row's pattern. */
    static Expr learn(Plan rows, Expr masked, List<Assignment> keys, Options options, Analysis analysis) {
        long variableAt = options.integer("variable_count_threshold", 5, 1, Integer.MAX_VALUE);
        double leastShare = share(options.get("frequency_threshold_percentage"));
        List<Assignment> inputs = Stream.concat(Stream.of(Assignment.of("line", masked)), keys.stream())
                .toList();
        Plan counted = new Plan.Aggregate(rows, inputs, List.of(AggregateCall.countRows("lines")), true);
        Relation lines = analysis.materialize(new Relation(counted, Scope.of(counted.defined(), null))
                .filter(Exprs.notNull(inputs.get(0).column().ref())));

        Map<List<@Nullable Object>, Brain> brains = new HashMap<>();
        forEach(
                lines,
                analysis,
                line -> brains.computeIfAbsent(line.key, key -> new Brain(variableAt, leastShare))
                        .count(line.words, line.times));
        forEach(
                lines,
                analysis,
                line -> Objects.requireNonNull(brains.get(line.key)).compare(line.words));
        Routine.Java pattern = in -> {
            Brain brain = brains.get(
                    IntStream.range(1, in.size()).mapToObj(in::nullable).toList());
            return brain == null || in.nullable(0) == null ? null : brain.patternOf(in.string(0));
        };
        return Routine.java("brain " + inputs.get(0).column().id(), pattern, Routine.Trait.SEES_NULLS)
                .call(Scalar.KEYWORD, inputs.stream().map(Assignment::value).toArray(Expr[]::new));
    }

    private record Line(List<String> words, List<@Nullable Object> key, long times) {}

    private static void forEach(Relation lines, Analysis analysis, Consumer<Line> action) {
        try (Rows rows = analysis.run(lines.plan(), lines.scope().columns())) {
            for (List<@Nullable Object[]> batch = rows.next(); batch != null; batch = rows.next()) {
                for (@Nullable Object[] row : batch) {
                    Arguments values = new Arguments(row);
                    int last = row.length - 1;
                    action.accept(new Line(
                            words(values.string(0)),
                            IntStream.range(1, last).mapToObj(values::nullable).toList(),
                            values.integer(last)));
                }
            }
        }
    }

    private static double share(@Nullable Word given) {
        double share = given == null ? 0.3 : given.isNumber() ? Double.parseDouble(given.text()) : -1;
        if (given != null && (share < 0 || share > 1)) {
            throw QueryException.invalid(given.span(), "frequency_threshold_percentage must be between 0 and 1");
        }
        return share;
    }

    private static List<String> words(String line) {
        return WORD.matcher(line).results().map(MatchResult::group).toList();
    }

    private void count(List<String> words, long times) {
        for (int i = 0; i < words.size(); i++) {
            frequencies.merge(new Placed(i, words.get(i)), times, Long::sum);
        }
    }

    private void compare(List<String> words) {
        Family family = family(frequencies(words));
        for (int i = 0; i < words.size(); i++) {
            Set<String> seen = variants.computeIfAbsent(new Slot(family, i), slot -> new HashSet<>());
            if (seen.size() <= variableAt) {
                seen.add(words.get(i));
            }
        }
    }

    /** Masked lines mostly repeat. */
    private String patternOf(String line) {
        String known = patterns.get(line);
        if (known == null) {
            known = pattern(words(line));
            if (patterns.size() < MOST_REMEMBERED) {
                patterns.put(line, known);
            }
        }
        return known;
    }

    private String pattern(List<String> words) {
        long[] frequency = frequencies(words);
        Family family = family(frequency);
        StringJoiner pattern = new StringJoiner(" ");
        for (int i = 0; i < words.size(); i++) {
            int different = variants.getOrDefault(new Slot(family, i), Set.of()).size();
            boolean varies = frequency[i] > family.frequency
                    ? different > 1
                    : frequency[i] < family.frequency && different >= variableAt;
            pattern.add(varies ? Placeholders.ANY : words.get(i));
        }
        return REPEATED_MARKS.matcher(pattern.toString()).replaceAll(Placeholders.ANY);
    }

    private long[] frequencies(List<String> words) {
        return IntStream.range(0, words.size())
                .mapToLong(i -> frequencies.getOrDefault(new Placed(i, words.get(i)), 0L))
                .toArray();
    }

    /** The largest set of equally frequent words, rare ones aside. */
    private Family family(long[] frequency) {
        NavigableMap<Long, Integer> sets = new TreeMap<>();
        Arrays.stream(frequency).forEach(times -> sets.merge(times, 1, Integer::sum));
        Family best = new Family(frequency.length, 0, 0);
        for (Map.Entry<Long, Integer> set : sets.descendingMap().entrySet()) {
            if (set.getValue() > best.fixed && (leastShare == 1 || set.getKey() > sets.lastKey() * leastShare)) {
                best = new Family(frequency.length, set.getKey(), set.getValue());
            }
        }
        return best;
    }
}
