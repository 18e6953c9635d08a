package dev.crossq.cli.run;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.output.RowWriter;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.local.ScratchFolder;
import dev.crossq.engine.session.Session;
import dev.crossq.grammar.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes statements to their end under one set of settings. Nothing is thrown: every failure is an {@link Outcome}. */
public final class Runner {
    private final Session session;
    private final Settings settings;
    private final StatementOptions options;
    private final Context context;
    private final WaitPolicy waiting;
    private final Expectations expectations;
    private final Format format;
    private Consumer<Result> onStart = result -> {};
    private boolean wrote;

    public Runner(Session session, Settings settings, StatementOptions options, WaitPolicy waiting, Context context) {
        this.session = session;
        this.settings = settings;
        this.options = options;
        this.context = context;
        this.waiting = waiting;
        this.expectations = new Expectations(settings);
        this.format = settings.format();
    }

    /** Refuses flags that are wrong or do not go together, before anything is started or asked. */
    public static void validate(Settings settings) {
        settings.statementOptions();
        settings.timeRange();
        settings.format();
        settings.get(Flag.EXPECT_ROWS).ifPresent(RowCount::of);
        if (settings.isOn(Flag.FOLLOW)) {
            FollowRun.validate(settings);
        } else if (settings.get(Flag.LATEST).isPresent()) {
            throw QueryException.invalid("--latest needs --follow");
        }
        boolean cursor = settings.get(Flag.CURSOR).isPresent();
        for (Flag flag : cursor
                ? List.of(Flag.EXPECT_ROWS, Flag.ASSERT, Flag.WAIT, Flag.EXPLAIN, Flag.ALLOW_PARTIAL)
                : List.of(Flag.PAGES, Flag.RESTART)) {
            if (flag.isSwitch() ? settings.isOn(flag) : settings.get(flag).isPresent()) {
                throw QueryException.invalid(
                        flag.longName() + (cursor ? " does not go with --cursor" : " needs --cursor"));
            }
        }
        if (settings.get(Flag.QUERY).isPresent() && settings.get(Flag.FILE).isPresent()) {
            throw QueryException.invalid("give -q or --file, not both");
        }
    }

    /** Shows each result to {@code listener} before it is written. */
    public void onStart(Consumer<Result> listener) {
        onStart = listener;
    }

    public static Style style(StatementText source, Settings settings, Host.Device device, Context context) {
        Language language = settings.language();
        int width = context.host()
                .variable("COLUMNS")
                .filter(text -> text.matches("\\d{2,3}"))
                .map(Integer::parseInt)
                .orElse(Style.DEFAULT_WIDTH);
        return new Style(
                settings.zone(),
                !settings.isOn(Flag.NO_HEADER),
                settings.isOn(Flag.RAW),
                device == Host.Device.TERMINAL,
                width,
                context.host().paintFor(device),
                language != null ? language : Language.of(source.text()),
                new Style.Events(
                        settings.sourceOptions().timeField(),
                        settings.logColumns(),
                        settings.timeRange(),
                        settings.isOn(Flag.FOLLOW)),
                context.messages()::warning);
    }

    /** Judges the answer and shows none of it. */
    public Outcome verify(StatementText source) {
        Attempt.Work work = attempt -> {
            Expectations.Watched result = expectations.watch(attempt.start(session, source, options));
            result.drain();
            return result.outcome(attempt.isPartial(), false);
        };
        return waiting.until(
                () -> Attempt.run(settings, context, Destination.stdout(context.host()), work), () -> true);
    }

    public Outcome print(StatementText source, Destination destination) {
        Style style = style(source, settings, destination.device(), context);
        if (settings.isOn(Flag.FOLLOW)) {
            return Attempt.run(
                    settings,
                    context,
                    destination,
                    attempt -> FollowRun.write(
                            attempt.follow(activity -> FollowRun.start(session, source, settings, options, activity)),
                            false,
                            settings,
                            attempt,
                            style,
                            destination,
                            context));
        } else if (waiting.isNone() || expectations.isEmpty()) {
            wrote = false;
            return waiting.until(() -> printOnce(source, style, destination), () -> !wrote);
        }
        // Whether a try passes is known only at its end, so each is held back and only the last is shown.
        return context.interrupts().finishing(() -> {
            try (ScratchFolder scratch = destination.scratchFolder()) {
                Path held = scratch.path().resolve("output");
                Outcome outcome = waiting.until(() -> printHeld(source, style, held), () -> true);
                try {
                    if (outcome.error() == null) {
                        copy(held, destination);
                    }
                    return outcome;
                } catch (IOException e) {
                    return destination.failsOnlyWhenReaderLeaves()
                            ? outcome
                            : Attempt.writeFailed(e, destination, context);
                }
            }
        });
    }

    private Outcome printHeld(StatementText source, Style style, Path file) {
        try (Destination held = Destination.of(file, context.host())) {
            Outcome outcome = printOnce(source, style, held);
            held.commit();
            return outcome;
        } catch (IOException e) {
            return Outcome.of(Failures.writing(file, e));
        }
    }

    private Outcome printOnce(StatementText source, Style style, Destination destination) {
        return Attempt.run(
                settings,
                context,
                destination,
                attempt -> print(attempt.start(session, source, options), attempt, style, destination));
    }

    /** Writes the whole answer of a statement that has been started. */
    public Outcome print(Result started, Attempt attempt, Style style, Destination destination) throws IOException {

        onStart.accept(started);
        Expectations.Watched result = expectations.watch(started);
        try {
            if (format == Format.PARQUET && !options.explain()) {
                // Rows that no check looks at need not pass through here.
                result.counted(writeParquet(expectations.isEmpty() ? started : result, attempt, destination));
            } else {
                write(result, attempt, style, destination);
            }
            return result.outcome(attempt.isPartial(), false);
        } catch (IOException e) {
            if (!destination.failsOnlyWhenReaderLeaves() || context.interrupts().isInterrupted()) {
                throw e;
            }
            if (!expectations.isEmpty()) {
                result.drain(); // A check is about the whole answer, read or not.
            }
            return result.outcome(attempt.isPartial(), expectations.isEmpty());
        }
    }

    private void write(Result result, Attempt attempt, Style style, Destination destination) throws IOException {
        List<@Nullable Object[]> rows = result.next();
        RowWriter writer = format.writer(result, style, destination.stream());
        wrote = true;
        // A pipe's reader may be drawing on the terminal too.
        Runnable release = destination.device() == Host.Device.FILE
                ? () -> {}
                : context.messages().holdStatus();
        try {
            for (; rows != null; rows = result.next()) {
                writer.write(rows);
                destination.deliver();
            }
            writer.finish(attempt.warnings());
            destination.deliver();
        } catch (QueryException e) {
            // Keeps the next statement's output off the line that was cut short.
            if (format == Format.JSON || format == Format.JDBC) {
                destination.stream().write('\n');
                destination.deliver();
            }
            throw e;
        } finally {
            release.run();
        }
    }

    private long writeParquet(Result result, Attempt attempt, Destination destination) throws IOException {
        if (destination.device() == Host.Device.TERMINAL) {
            throw QueryException.invalid(
                    null, "Parquet is not for a terminal", "write it to a file, as in -o result.parquet");
        }
        if (destination.isUsed()) {
            throw QueryException.invalid("a Parquet file holds the result of one statement, and this is a second");
        }
        try (ScratchFolder scratch = destination.scratchFolder()) {
            Path file = scratch.open().resolve("output");
            long rows = session.writeParquet(result, file, attempt.activity());
            wrote = true;
            copy(file, destination);
            return rows;
        }
    }

    private static void copy(Path file, Destination destination) throws IOException {
        Files.copy(file, destination.stream());
        destination.deliver();
    }
}
