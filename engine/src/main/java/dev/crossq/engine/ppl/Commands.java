package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.grammar.ppl.ArrayCommand;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.PivotCommand;
import dev.crossq.grammar.ppl.RowCommand;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.ppl.SummaryCommand;
import dev.crossq.grammar.ppl.TextCommand;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a command's lowering by the name of its syntax tree's class, so that only those in use are loaded. */
public final class Commands {
    private Commands() {}

    /** Every command, by name. */
    public static List<CommandHelp> help() {
        return Stream.of(
                        SourceCommand.class,
                        FieldCommand.class,
                        RowCommand.class,
                        TextCommand.class,
                        ArrayCommand.class,
                        SummaryCommand.class,
                        PivotCommand.class,
                        CombineCommand.class)
                .flatMap(family -> Stream.of(family.getPermittedSubclasses()))
                .map(Commands::find)
                .filter(Objects::nonNull)
                .flatMap(lowering -> lowering.help().stream())
                .sorted(Comparator.comparing(CommandHelp::name))
                .toList();
    }

    public static Optional<CommandHelp> help(String name) {
        return help().stream()
                .filter(help -> help.name().equalsIgnoreCase(name))
                .findFirst();
    }

    @SuppressWarnings("unchecked")
    static Lowering<Command> lowering(Command command) {
        Lowering<?> lowering = find(command.getClass());
        if (lowering == null) {
            throw QueryException.invalid("this command is not supported");
        }
        return (Lowering<Command>) lowering;
    }

    private static @Nullable Lowering<?> find(Class<?> syntax) {
        Lowering<?> core = CoreCommands.lowering(syntax.getSimpleName());
        return core != null ? core : ShapingCommands.lowering(syntax.getSimpleName());
    }
}
