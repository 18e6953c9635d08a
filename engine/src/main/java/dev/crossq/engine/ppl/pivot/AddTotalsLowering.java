package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.SummaryCommand;
import java.util.List;
import java.util.Map;

public final class AddTotalsLowering implements Lowering<SummaryCommand.AddTotals> {
    @Override
    public Relation lower(SummaryCommand.AddTotals totals, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(
                totals.options(), analysis, "addtotals", "row", "col", "fieldname", "label", "labelfield");
        Map<String, Expr> summed = AddColTotalsLowering.numbers(totals.fields(), input, analysis);
        String name = options.text("fieldname", "Total");
        Relation rows = input;
        boolean addsField = options.flag("row", true) && !summed.isEmpty();
        if (addsField) {
            rows = input.set(name, sum(List.copyOf(summed.values()), analysis));
        }
        if (!options.flag("row", true)) {
            CommandOptions.warnUnused(options, analysis, "with row=false", "fieldname");
        }
        if (!options.flag("col", false)) {
            CommandOptions.warnUnused(options, analysis, "without col=true", "label", "labelfield");
            return rows;
        }
        String labelField = options.text("labelfield", "");
        return AddColTotalsLowering.withTotals(
                rows, summed.keySet(), addsField && labelField.equals(name) ? "" : labelField, options, analysis);
    }

    /** Adds by halves, so that a wide table makes no deep expression. */
    private static Expr sum(List<Expr> terms, Analysis analysis) {
        int half = terms.size() / 2;
        return half == 0
                ? analysis.typing()
                        .coerce(terms.get(0), Routines.sumType(terms.get(0).type()))
                : analysis.arithmetic()
                        .add(sum(terms.subList(0, half), analysis), sum(terms.subList(half, terms.size()), analysis));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "addtotals",
                        "addtotals [FIELD, ...] [row=BOOL] [fieldname=NAME] [col=BOOL] [label=TEXT] [labelfield=NAME]",
                        "Adds the field Total, the sum of a row's numeric fields, or null if one of them is. With col=true it also does what addcoltotals does.",
                        "source=logs | stats count(eval(status = 404)) as missing, count(eval(status >= 500)) as failed by service | addtotals"));
    }
}
