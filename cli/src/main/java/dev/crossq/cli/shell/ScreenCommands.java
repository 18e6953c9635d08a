package dev.crossq.cli.shell;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import dev.crossq.cli.command.BackslashCommand;
import dev.crossq.cli.command.Split;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.output.EventFields;
import dev.crossq.cli.output.EventFields.Part;
import dev.crossq.cli.output.ListResult;
import dev.crossq.cli.run.Outcome;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.cli.shell.edit.Screen;
import dev.crossq.cli.shell.edit.Words;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.type.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jline.utils.InfoCmp;
import org.jspecify.annotations.Nullable;

/** The backslash commands that only the shell has. */
final class ScreenCommands {
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(2);
    private static final int NEIGHBOURS = 5;

    private final ShellSession shell;
    private final Screen screen;
    private final Context context;

    ScreenCommands(ShellSession shell, Screen screen) {
        this.shell = shell;
        this.screen = screen;
        this.context = shell.context();
    }

    ExitStatus run(BackslashCommand command, String argument) {
        return switch (command) {
            case WATCH -> watch(argument);
            case SHOW -> reported(shell.showRow(lastRows(), number(argument, command)));
            case CONTEXT -> reported(context(Split.of(argument)));
            case EDIT -> {
                screen.setDraft(ExternalEditor.edit(shell.last(), context.host()));
                yield ExitStatus.SUCCESS;
            }
            default -> throw new IllegalArgumentException(command + " needs no screen");
        };
    }

    private ExitStatus reported(Outcome outcome) {
        outcome.report(null, context.messages());
        return outcome.status();
    }

    private ExitStatus watch(String argument) {
        boolean timed = !argument.isEmpty() && Character.isDigit(argument.charAt(0));
        Duration interval =
                timed ? Value.of(Split.of(argument).first(), "\\watch").asPositiveDuration() : WATCH_INTERVAL;
        StatementText source =
                StatementText.of(shell.queryOrLast(timed ? Split.of(argument).rest() : argument));
        Settings settings = shell.settings().without(Flag.OUTPUT);
        String range = settings.timeRangeText().isEmpty() ? "" : settings.timeRangeText() + ", ";
        ExitStatus status;
        do {
            screen.terminal().puts(InfoCmp.Capability.clear_screen);
            screen.terminal().flush();
            String now = ValueText.plain(settings.zone()).text(Instant.now().truncatedTo(ChronoUnit.SECONDS));
            shell.confirm(Display.shorten(
                    now + ", " + range + "every " + Display.duration(interval) + " until Ctrl-C: "
                            + source.text().replaceAll("\\s+", " "),
                    screen.width()));
            status = shell.conclude(source, shell.show(source, settings, false));
        } while (status != ExitStatus.INVALID && context.interrupts().sleep(interval));
        return status;
    }

    private KeptRows lastRows() {
        KeptRows rows = shell.lastRows();
        if (rows == null || rows.end() == 0) {
            throw QueryException.invalid(
                    rows == null ? "no query has been run yet" : "no rows of the last result are at hand");
        }
        return rows;
    }

    /** A row's number, counted from 1. */
    private long number(String text, BackslashCommand command) {
        return Value.of(text, command.longName())
                .asNumber(lastRows().start() + 1, lastRows().end());
    }

    /** An event's neighbours come from its whole source, whatever the query and the time range were. */
    private Outcome context(Split arguments) {
        KeptRows rows = lastRows();
        @Nullable Object[] row = rows.get(number(arguments.first(), BackslashCommand.CONTEXT) - 1);
        long count = arguments.rest().isEmpty()
                ? NEIGHBOURS
                : Value.of(arguments.rest(), "\\context").asNumber(1, 1000);
        String timeField = shell.settings().sourceOptions().timeField();
        EventFields fields = new EventFields(rows.columns(), timeField);
        EventFields.Found time = fields.find(Part.TIME, row);
        EventFields.Found origin = fields.find(Part.ORIGIN, row);
        EventFields.Found message = fields.find(Part.MESSAGE, row);
        String source = rows.outline().source();
        if (time == null || source == null) {
            throw QueryException.invalid(
                    null,
                    "\\context needs an event from an index or a file, with its time",
                    "run a query that gives whole documents first");
        }
        ValueText text = ValueText.rfc3339(ZoneOffset.UTC);
        String place = origin == null
                ? ""
                : text.text(
                        origin.value() instanceof List<?> several && !several.isEmpty()
                                ? several.get(0)
                                : origin.value());
        StatementOptions options = shell.settings()
                .forListing()
                .withoutTimeRange()
                .with(Flag.SOURCE, Value.of(source, "\\context"))
                .with(Flag.PARAM, Value.of(text.text(time.value()), "\\context").named("time"))
                .with(Flag.PARAM, Value.of(place, "\\context").named("origin"))
                .statementOptions();
        String at = Words.quote(time.field(), '`');
        String where = "where " + (origin == null ? "" : Words.quote(origin.field(), '`') + " = $origin and ") + at;
        List<String> statements = List.of(
                where + " < $time | sort - " + at + " | head " + count,
                where + " = $time | head 1000",
                where + " > $time | sort " + at + " | head " + count);
        return shell.showEvents(
                activity -> {
                    List<Result> parts =
                            Tasks.map(statements, statement -> gathered(statement, options, activity), activity);
                    List<@Nullable Object[]> events = ListResult.rowsOf(parts.get(0));
                    Collections.reverse(events);
                    parts.subList(1, parts.size()).forEach(part -> events.addAll(ListResult.rowsOf(part)));
                    if (parts.stream().map(Result::columns).distinct().count() > 1) {
                        throw QueryException.failed("the fields of " + source + " changed meanwhile; try again", null);
                    }
                    return new ListResult(parts.get(0).columns(), parts.get(0).outline(), events);
                },
                result -> {
                    EventFields theirs = new EventFields(result.columns(), timeField);
                    return other -> time.equals(theirs.find(Part.TIME, other))
                            && (message == null || message.equals(theirs.find(Part.MESSAGE, other)));
                },
                origin == null ? ", of any host" : ", of " + origin.field() + " " + place);
    }

    private Result gathered(String statement, StatementOptions options, Activity activity) {
        Result result = shell.session().execute(statement, options, activity);
        return new ListResult(result.columns(), result.outline(), ListResult.rowsOf(result));
    }
}
