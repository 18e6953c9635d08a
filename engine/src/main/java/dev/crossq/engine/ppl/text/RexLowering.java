package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.regex.JavaRegex;
import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class RexLowering implements Lowering<TextCommand.Rex> {
    @Override
    public Relation lower(TextCommand.Rex rex, Relation input, Analysis analysis) {
        Options options =
                CommandOptions.read(rex.options(), analysis, "rex", "field", "mode", "max_match", "offset_field");
        Operands operands = new Operands(input.scope(), analysis);
        Expression.Name field = operands.fieldOrMessage(options, "field", rex.span());
        Expr text = operands.text(field);
        Word offsets = options.get("offset_field");
        if (options.choice("mode", "extract", "extract", "sed").equals("sed")) {
            CommandOptions.refuse(options, "offset_field", "cannot be used with mode=sed", null);
            CommandOptions.refuse(
                    options,
                    "max_match",
                    "cannot be used with mode=sed",
                    "put the number of the match to replace last, as in s/a/b/2");
            return input.set(
                    operands.target(field),
                    Analysis.at(rex.pattern().span(), () -> Sed.apply(operands.constant(rex.pattern()), text)));
        }
        String pattern = operands.regex(rex.pattern());
        List<String> groups = groups(pattern, rex.pattern());
        long most = options.integer("max_match", 1, 0, Integer.MAX_VALUE);
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (String group : groups) {
            fields.put(
                    JavaRegex.writtenName(group),
                    most == 1
                            ? Regexes.group(text, pattern, group, false)
                            : Regexes.groupOfEachMatch(text, pattern, group, most == 0 ? Integer.MAX_VALUE : most));
        }
        if (offsets != null) {
            fields.put(offsets.text(), offsets(text, pattern, groups));
        }
        return input.setExtracted(fields);
    }

    static List<String> groups(String pattern, Word written) {
        List<String> groups = JavaRegex.groupNames(pattern);
        if (groups.isEmpty()) {
            throw QueryException.invalid(
                    written.span(), "the pattern needs at least one named capture group", "write one as (?<name>...)");
        }
        return groups;
    }

    /** Where each group of the first match starts and ends, as in {@code a=0-3&b=5-6}. */
    private static Expr offsets(Expr text, String pattern, List<String> groups) {
        return Routine.java(
                        "rex_offsets",
                        in -> JavaRegex.<@Nullable String>match(
                                pattern,
                                in.string(0),
                                match -> !match.find()
                                        ? null
                                        : groups.stream()
                                                .filter(group -> match.start(group) >= 0)
                                                .map(group -> JavaRegex.writtenName(group) + "=" + match.start(group)
                                                        + "-" + (match.end(group) - 1))
                                                .sorted()
                                                .reduce((a, b) -> a + "&" + b)
                                                .orElse(null)))
                .call(Scalar.KEYWORD, text, Exprs.literal(pattern));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "rex",
                "rex [field=FIELD] PATTERN [max_match=N] [offset_field=NAME]\nrex field=FIELD mode=sed \"s/PATTERN/REPLACEMENT/[FLAGS]\"\nrex field=FIELD mode=sed \"y/FROM/TO/\"",
                "Makes a field of each named group of a regular expression: null without a match, and an array if max_match is above 1, or 0 for all. With mode=sed it rewrites the field. The field is message unless told.",
                "source=logs | rex field=message \"(?<number>\\d+)\" | fields message, number | head 5"));
    }
}
