package dev.crossq.cli.command;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.output.ListResult;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.run.Runner;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.engine.Outline;
import dev.crossq.engine.Result;
import dev.crossq.engine.type.Scalar;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The subcommands that are a shell's commands, run from outside it. */
public final class Subcommands {
    private Subcommands() {}

    public static ExitStatus help(String topic, Host host) {
        host.print(Help.on(topic, Style.DEFAULT_WIDTH, host.paintFor(host.outDevice())));
        return ExitStatus.SUCCESS;
    }

    /** The operands are the query's name and then its parameters. */
    public static ExitStatus runSaved(List<String> operands, Supplier<Settings> given, Context context) {
        SavedQueries saved = new SavedQueries(context.host());
        if (operands.isEmpty()) {
            context.host().print(saved.lines(Style.DEFAULT_WIDTH));
            return ExitStatus.SUCCESS;
        }
        Path file = saved.existing(operands.get(0));
        Settings settings = given.get().with(Flag.FILE, Value.of(file.toString(), "run"));
        for (String pair : operands.subList(1, operands.size())) {
            settings = settings.with(Flag.PARAM, Value.of(pair, "a parameter of run"));
        }
        return BatchRun.run(settings, context);
    }

    /**
     * The operands are the words of a search or pipeline.
     *
     * @param namesCluster whether the command line does, so that a pipe on stdin is not what is meant
     */
    public static ExitStatus tail(List<String> operands, Settings given, boolean namesCluster, Context context) {
        Settings settings =
                given.forTail().with(Flag.QUERY, Value.of(Interpreter.searchOrAll(String.join(" ", operands)), "tail"));
        if (settings.sourceOptions().source() == null
                && !namesCluster
                && context.host().inDevice() != Host.Device.TERMINAL) {
            settings = settings.with(Flag.SOURCE, Value.of("-", "tail"));
        }
        Runner.validate(settings);
        return BatchRun.run(settings, context);
    }

    /** Connects to nothing, and so fetches no secret. */
    public static ExitStatus profiles(Settings settings, Context context) {
        Result profiles = new ListResult(
                List.of(
                        new Result.Column("profile", Scalar.KEYWORD),
                        new Result.Column("endpoint", Scalar.KEYWORD),
                        new Result.Column("source", Scalar.KEYWORD),
                        new Result.Column("active", Scalar.BOOLEAN)),
                Outline.NONE,
                settings.profiles());
        return BatchRun.list(profiles, settings, context);
    }
}
