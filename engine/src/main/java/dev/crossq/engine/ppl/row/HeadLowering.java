package dev.crossq.engine.ppl.row;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.RowCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.List;

public final class HeadLowering implements Lowering<RowCommand.Head> {
    @Override
    public Relation lower(RowCommand.Head head, Relation input, Analysis analysis) {
        return input.limit(count(head.offset(), input, analysis), count(head.size(), input, analysis));
    }

    static long count(Expression written, Relation input, Analysis analysis) {
        Object value = Exprs.valueOf(analysis.expressions(input.scope()).analyze(written));
        return new Word(written.span(), String.valueOf(value), Word.Kind.BARE)
                .asInteger("a number of rows", 0, Long.MAX_VALUE);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "head",
                        "head [COUNT] [from OFFSET]",
                        "Keeps the first rows: 10 unless told.",
                        "source=users | sort user | head 5 from 10"),
                new CommandHelp("limit", "limit COUNT", "As head.", "FROM users | LIMIT 5"));
    }
}
