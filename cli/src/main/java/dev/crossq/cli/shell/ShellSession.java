package dev.crossq.cli.shell;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Prompt;
import dev.crossq.cli.host.Source;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.run.Attempt;
import dev.crossq.cli.run.BatchRun;
import dev.crossq.cli.run.Outcome;
import dev.crossq.cli.run.Patience;
import dev.crossq.cli.run.Runner;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.cli.shell.complete.Lookups;
import dev.crossq.cli.shell.edit.Screen;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shell's connection and settings, and running a statement under them. */
final class ShellSession implements AutoCloseable {
    private static final long FETCH_WITHOUT_ASKING = 2_000_000;

    private record Connection(SessionSettings settings, Session session, Lookups lookups) {}

    private final Context context;
    private final Screen screen;
    private final Map<String, String> answers = new HashMap<>();
    private Settings settings;
    private @Nullable Connection connection;
    private boolean timing = true;

    ShellSession(Settings settings, Screen screen, Context context) {
        this.settings = settings;
        this.screen = screen;
        this.context = context;
    }

    Context context() {
        return context;
    }

    Settings settings() {
        return settings;
    }

    Lookups lookups() {
        return connected().lookups();
    }

    URI endpoint() {
        return connected().settings().main().endpoint();
    }

    boolean isTiming() {
        return timing;
    }

    void setTiming(boolean timing) {
        this.timing = timing;
    }

    /** Changes nothing if the settings are wrong. */
    void change(Settings next) {
        BatchRun.validate(next);
        context.messages().setVerbose(next.isOn(Flag.VERBOSE));
        settings = next;
    }

    /** With {@code samePasswords}, those typed before are not asked for again. */
    void connect(Settings next, boolean samePasswords) {
        if (!samePasswords) {
            answers.clear();
        }
        Prompt prompt = question -> Optional.of(
                answers.computeIfAbsent(question, unused -> Prompt.OnTerminal.ask(screen.terminal(), question)));
        SessionSettings connections = next.sessionSettings(prompt, InputStream.nullInputStream());
        change(next);
        close();
        Session session = new Session(connections);
        connection = new Connection(connections, session, new Lookups(session, () -> settings.statementOptions()));
        lookups().prefetch();
    }

    private Connection connected() {
        return Objects.requireNonNull(connection);
    }

    /** Runs a statement of the user's, into the file that {@code \o} named if there is one. */
    ExitStatus run(Source source, Settings under) {
        ExitStatus status = show(source, forFile(under), true);
        if (status.isAnswer() && !under.isOn(Flag.EXPLAIN)) {
            settings = settings.without(Flag.OUTPUT);
        }
        return status;
    }

    /** A file's extension beats a format that was chosen for the screen. */
    static Settings forFile(Settings settings) {
        return settings.path(Flag.OUTPUT).flatMap(Format::ofFile).isPresent()
                ? settings.without(Flag.FORMAT)
                : settings;
    }

    /** Without {@code paging}, only the first screen is shown. */
    ExitStatus show(Source source, Settings under, boolean paging) {
        Outcome outcome = execute(source, under, paging);
        outcome.report(source, context.messages());
        return outcome.status();
    }

    /** Shows the answer to PPL that the shell wrote. An error does not quote it, since the user has never seen it. */
    void list(String statement) {
        Settings plain = settings.without(Flag.OUTPUT)
                .without(Flag.EXPLAIN)
                .with(Flag.LANGUAGE, Value.of("ppl", "the shell"))
                .with(Flag.FORMAT, Value.of("table", "the shell"));
        execute(Source.of(statement), plain, true).report(null, context.messages());
    }

    private Outcome execute(Source source, Settings under, boolean paging) {
        Optional<Path> file = under.path(Flag.OUTPUT).filter(unused -> !under.isOn(Flag.EXPLAIN));
        boolean vertical = under.format() == Format.VERTICAL;
        boolean pageable = file.isEmpty() && (vertical || under.format() == Format.TABLE);
        Session session = connected().session();
        StatementOptions options = under.statementOptions(new Consent(), null);
        Runner runner = new Runner(session, under, options, new Patience(under, context), context);
        try (Destination destination = file.map(path -> Destination.of(path, context.host()))
                .orElseGet(() -> Destination.stdout(context.host()))) {
            Style style =
                    Runner.style(source, under, destination.device(), context).withWidth(screen.width());
            return Attempt.run(under, context, destination, attempt -> {
                Result result = attempt.start(session, source, options);
                if (pageable && !result.isExplanation()) {
                    return page(new ScreenPager(result, style, screen, context), vertical, paging, attempt);
                }
                Outcome written = runner.print(result, attempt, style, destination);
                destination.commit();
                if (!result.isExplanation()) {
                    String where = file.map(path -> " written to " + path).orElse("");
                    footer(Display.count(written.rows(), "row") + where, attempt.elapsed(), attempt);
                }
                return written;
            });
        }
    }

    private Outcome page(ScreenPager pager, boolean vertical, boolean paging, Attempt attempt) {
        pager.show(vertical, paging);
        footer(
                pager.isWhole()
                        ? Display.count(pager.shown(), "row")
                        : "stopped after " + Display.count(pager.shown(), "row"),
                attempt.elapsed().minus(pager.idle()),
                attempt);
        if (pager.hasShortened()) {
            context.messages().note("values ending in … are shortened; \\x shows them whole");
        }
        return attempt.delivered(pager.shown());
    }

    private void footer(String rows, Duration time, Attempt attempt) {
        String clusters = attempt.clusters().isEmpty() ? "" : " from " + String.join(", ", attempt.clusters());
        context.messages()
                .note(rows
                        + clusters
                        + (timing ? " in " + Display.duration(time) : "")
                        + (attempt.isPartial() ? "; the answer is partial" : ""));
    }

    /** Asks once before a statement pulls very many documents. */
    private final class Consent implements StatementOptions.FetchLimit {
        private @Nullable Boolean given;

        @Override
        public synchronized boolean allows(long documents) {
            if (documents <= FETCH_WITHOUT_ASKING) {
                return true;
            }
            if (given == null) {
                Runnable release = context.messages().holdStatus();
                given = Character.toLowerCase(screen.ask(
                                "This pulls " + Display.count(documents, "document")
                                        + " to work on here. Go on? [y/N] ",
                                Duration.ofMinutes(5)))
                        == 'y';
                release.run();
            }
            return given;
        }
    }

    @Override
    public void close() {
        Connection old = connection;
        connection = null;
        if (old != null) {
            old.lookups().close();
            old.session().close();
        }
    }
}
