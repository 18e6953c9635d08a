package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.TextCommand;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public final class DissectLowering implements Lowering<TextCommand.Dissect> {
    private static final Pattern KEY = Pattern.compile("%\\{([+?*&]?)([^}]*?)(?:/(\\d{1,3}))?(->)?}");

    /** One {@code %{…}} of a pattern and the text after it, which may repeat if the key is padded. */
    private record Key(String modifier, String name, int order, boolean padded, String delimiter) {
        boolean isKept() {
            return !name.isEmpty() && !modifier.equals("?");
        }
    }

    @Override
    public Relation lower(TextCommand.Dissect dissect, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        String separator = CommandOptions.read(dissect.options(), analysis, "dissect", "append_separator")
                .text("append_separator", "");
        String pattern = operands.constant(dissect.pattern());
        List<MatchResult> written = KEY.matcher(pattern).results().toList();
        List<Key> keys = Analysis.at(dissect.pattern().span(), () -> keys(pattern, written));
        String prefix = pattern.substring(0, written.get(0).start());
        Map<String, List<Integer>> partsByField = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (keys.get(i).isKept()) {
                partsByField
                        .computeIfAbsent(keys.get(i).name(), name -> new ArrayList<>())
                        .add(i);
            }
        }
        // A name that is used again holds the last text, unless some key appends to it.
        partsByField.replaceAll((name, parts) -> parts.stream()
                        .anyMatch(part -> keys.get(part).modifier().equals("+"))
                ? parts.stream()
                        .sorted(Comparator.comparingInt(part -> keys.get(part).order()))
                        .toList()
                : List.of(parts.get(parts.size() - 1)));
        Routine.Java split = in -> {
            List<String> texts = split(in.string(0), prefix, keys);
            return texts == null
                    ? null
                    : PackedTexts.pack(
                            partsByField.values(),
                            parts -> parts.stream().map(texts::get).collect(Collectors.joining(separator)));
        };
        Assignment packed = Assignment.of(
                "dissect",
                Routine.java("dissect", split)
                        .call(
                                Scalar.KEYWORD,
                                operands.text(dissect.text()),
                                Exprs.literal(pattern),
                                Exprs.literal(separator)));
        Map<String, Expr> fields = new LinkedHashMap<>();
        partsByField
                .keySet()
                .forEach(name ->
                        fields.put(name, PackedTexts.unpack(packed.column().ref(), fields.size())));
        return input.with(Plan.Project.adding(input.plan(), List.of(packed))).setExtracted(fields);
    }

    private static List<Key> keys(String pattern, List<MatchResult> written) {
        List<Key> keys = new ArrayList<>();
        for (MatchResult key : written) {
            if (key.group(1).equals("*") || key.group(1).equals("&")) {
                throw QueryException.invalid(
                        null, "a key cannot take its name from the text", "name each key, as in %{status}");
            }
            int next = keys.size() + 1 < written.size()
                    ? written.get(keys.size() + 1).start()
                    : pattern.length();
            keys.add(new Key(
                    key.group(1),
                    key.group(2),
                    key.group(3) == null ? 0 : Integer.parseInt(key.group(3)),
                    key.group(4) != null,
                    pattern.substring(key.end(), next)));
        }
        if (keys.stream().noneMatch(Key::isKept)) {
            throw QueryException.invalid(null, "the pattern needs at least one key", "write one as %{name}");
        }
        return keys;
    }

    /** The text of each key, which runs to the first of its delimiters; null if one is missing. */
    private static @Nullable List<String> split(String text, String prefix, List<Key> keys) {
        if (!text.startsWith(prefix) || text.length() == prefix.length()) {
            return null;
        }
        List<String> texts = new ArrayList<>();
        int at = prefix.length();
        for (Key key : keys) {
            int end = key.delimiter().isEmpty() ? text.length() : text.indexOf(key.delimiter(), at);
            if (end < 0) {
                return null;
            }
            texts.add(text.substring(at, end));
            at = end + key.delimiter().length();
            while (key.padded() && !key.delimiter().isEmpty() && text.startsWith(key.delimiter(), at)) {
                at += key.delimiter().length();
            }
        }
        return texts;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "dissect",
                "dissect FIELD PATTERN [append_separator=TEXT]",
                "Splits a field at the text between the keys of a pattern, and makes a field of each %{name}: null without a match. %{} and %{?name} are skipped, %{+name} adds to a field, and %{name->} passes over repeats of the delimiter.",
                "FROM logs | DISSECT message \"%{first} %{rest}\" | KEEP first, rest | LIMIT 5"));
    }
}
