package dev.crossq.cli.run;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Prompt;
import dev.crossq.cli.host.Source;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.TimeRange;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.engine.type.Conversions;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;

/** Runs the statements of {@code -q}, {@code --file} or stdin. */
public final class BatchRun {
    private final Settings settings;
    private final Context context;

    public BatchRun(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    /** Refuses flags that are wrong or do not go together, before anything is started or asked. */
    public static void validate(Settings settings) {
        TimeRange.of(settings.statementOptions().sources(), new Conversions(settings.zone(), Instant.now()));
        settings.format();
        settings.get(Flag.EXPECT_ROWS).ifPresent(RowCount::of);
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

    public ExitStatus run() {
        Host host = context.host();
        try (Statements statements = new Statements(settings, host)) {
            SessionSettings connections = settings.sessionSettings(
                    Prompt.of(host), statements.readsStdin() ? InputStream.nullInputStream() : host.in());
            Session session = new Session(connections);
            context.interrupts().atEnd(session::close);
            return settings.get(Flag.CURSOR).isPresent()
                    ? runWithCursor(session, connections, statements)
                    : runAll(session, statements);
        }
    }

    private ExitStatus runWithCursor(Session session, SessionSettings connections, Statements statements) {
        Source source = statements.next();
        if (source == null || statements.next() != null) {
            throw QueryException.invalid("--cursor takes one statement");
        }
        Outcome outcome = new CursorRun(session, connections, settings, context, source).run();
        outcome.report(source, context.messages());
        return outcome.status();
    }

    private ExitStatus runAll(Session session, Statements statements) {
        Runner runner =
                new Runner(session, settings, settings.statementOptions(), new Patience(settings, context), context);
        // An explanation must not replace the file that the answer would.
        Destination destination = settings.path(Flag.OUTPUT)
                .filter(file -> !settings.isOn(Flag.EXPLAIN))
                .map(file -> Destination.of(file, context.host()))
                .orElseGet(() -> Destination.stdout(context.host()));
        context.interrupts().atEnd(destination::close);
        Source source = statements.next();
        if (source == null
                && (!statements.readsStdin() || destination.isDraft() || !new Expectations(settings).isEmpty())) {
            throw QueryException.invalid("there is no statement to run");
        }
        ExitStatus status = ExitStatus.SUCCESS;
        for (; source != null; source = statements.next()) {
            Outcome outcome = runner.print(source, destination);
            outcome.report(source, context.messages());
            status = status.worse(outcome.status());
            if (outcome.readerLeft()
                    || status == ExitStatus.INTERRUPTED
                    || (!status.isAnswer() && !settings.isOn(Flag.KEEP_GOING))) {
                return status;
            }
        }
        try {
            if (status.isAnswer() && !context.interrupts().isInterrupted()) {
                destination.commit();
            }
        } catch (IOException e) {
            if (!destination.failsOnlyWhenReaderLeaves()) {
                throw destination.failure(e);
            }
        }
        return status;
    }
}
