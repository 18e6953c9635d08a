package dev.crossq.engine.ppl.text;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.regex.JavaRegex;
import dev.crossq.engine.function.regex.Regexes;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.grammar.ppl.TextCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class ParseLowering implements Lowering<TextCommand.Parse> {
    @Override
    public Relation lower(TextCommand.Parse parse, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        Expr text = operands.text(parse.text());
        String pattern = operands.regex(parse.pattern());
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (String group : RexLowering.groups(pattern, parse.pattern())) {
            fields.put(
                    JavaRegex.writtenName(group),
                    Exprs.coalesce(Regexes.group(text, pattern, group, true), Exprs.literal("")));
        }
        return input.setExtracted(fields);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "parse",
                "parse (FIELD | CALL) PATTERN",
                "Matches a regular expression against all of a field, and makes a field of each named group. Without a match they are empty.",
                "source=logs | parse message '(?<first>\\w+) (?<rest>.*)' | fields first, rest | head 5"));
    }
}
