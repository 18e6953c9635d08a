package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Plan;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Pipeline;
import dev.crossq.grammar.ppl.TextCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers a pipeline, one command after another. */
public final class PplPlanner {
    private static final Plan NO_INPUT = new Plan.Values(List.of(), List.of());

    private PplPlanner() {}

    /** {@code outer} is the scope around a subsearch. */
    public static Relation plan(Pipeline pipeline, @Nullable Scope outer, Analysis analysis) {
        return apply(pipeline.commands(), new Relation(NO_INPUT, Scope.empty(outer)), analysis);
    }

    /** Runs commands on the given rows. */
    public static Relation apply(List<? extends Command> commands, Relation input, Analysis analysis) {
        Relation rows = input;
        for (Command command : commands) {
            rows = apply(command, rows, analysis);
        }
        return rows;
    }

    public static Relation apply(Command command, Relation input, Analysis analysis) {
        try {
            return Analysis.at(command.span(), () -> {
                Relation rows = Commands.lower(command, input, analysis);
                return assignsFields(command) ? ObjectPruning.withoutReplaced(input, rows, analysis) : rows;
            });
        } catch (SyntaxException badOption) {
            throw QueryException.from(badOption);
        }
    }

    /** All but eval, which takes a member out after each of its assignments. */
    private static boolean assignsFields(Command command) {
        return command instanceof TextCommand
                || (command instanceof FieldCommand
                        && !(command instanceof FieldCommand.Eval)
                        && !(command instanceof FieldCommand.Fields)
                        && !(command instanceof FieldCommand.Insist));
    }

    /** Whether this is what the first command of a pipeline is given. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean isStart(Relation input) {
        return input.plan() == NO_INPUT;
    }
}
