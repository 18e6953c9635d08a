package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class ReplaceLowering implements Lowering<FieldCommand.Replace> {
    private static final Routine LITERALLY = Routine.sql("replace_text", "replace({*})");

    @Override
    public Relation lower(FieldCommand.Replace replace, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (Expression.Name field : replace.fields()) {
            Expr text = operands.text(field);
            for (FieldCommand.Replacement replacement : replace.replacements()) {
                text = replace(
                        text,
                        operands.constant(replacement.pattern()),
                        operands.constant(replacement.with()),
                        replacement.with().span());
            }
            fields.put(operands.target(field), text);
        }
        return input.set(fields);
    }

    private static Expr replace(Expr text, String pattern, String with, Span span) {
        if (!pattern.contains("*")) {
            return LITERALLY.call(Scalar.KEYWORD, text, Exprs.literal(pattern), Exprs.literal(with));
        }
        List<String> sought = quotedPieces(pattern);
        List<String> given = quotedPieces(with);
        if (given.size() > 1 && given.size() != sought.size()) {
            throw QueryException.invalid(
                    span,
                    "the replacement must have as many wildcards as the pattern, " + (sought.size() - 1) + ", or none",
                    "write \\* for a plain star");
        }
        StringBuilder regex = new StringBuilder("(?s)^" + sought.get(0));
        for (int i = 1; i < sought.size(); i++) {
            regex.append("(?<star" + i + ">.*?)").append(sought.get(i));
        }
        StringBuilder replacement = new StringBuilder(given.get(0));
        for (int i = 1; i < given.size(); i++) {
            boolean digitFollows = given.get(i).matches("(?s)\\d.*");
            replacement.append(digitFollows ? "${star" + i + "}" : "$" + i).append(given.get(i));
        }
        return Regexes.replace(text, Exprs.literal(regex + "\\z"), Exprs.literal(replacement.toString()), 1);
    }

    /** The texts between the wildcards, with a backslash before each mark. */
    private static List<String> quotedPieces(String pattern) {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        int at = 0;
        while (at < pattern.length()) {
            boolean escaped = pattern.startsWith("\\*", at) || pattern.startsWith("\\\\", at);
            at += escaped ? 2 : 1;
            char c = pattern.charAt(at - 1);
            if (c == '*' && !escaped) {
                pieces.add(piece.toString());
                piece.setLength(0);
            } else {
                piece.append("\\^$.|?*+()[]{}".indexOf(c) >= 0 ? "\\" : "").append(c);
            }
        }
        pieces.add(piece.toString());
        return pieces;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "replace",
                        "replace TEXT with TEXT, ... in FIELD, ...",
                        "Replaces text wherever it stands in the fields. A text with * must match the whole value, and each * of its replacement repeats what one stood for.",
                        "source=logs | replace \"GET\" with \"read\", \"P*\" with \"write\" in method | stats count() by method"));
    }
}
