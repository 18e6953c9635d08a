package dev.crossq.engine.ppl;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.grammar.ppl.Command;
import java.util.List;

/** Gives one kind of command its meaning. */
public interface Lowering<C extends Command> {
    /** The rows after the command. Errors that have no place are put at the command. */
    Relation lower(C command, Relation input, Analysis analysis);

    /** An entry for each name that the command goes by. */
    List<CommandHelp> help();
}
