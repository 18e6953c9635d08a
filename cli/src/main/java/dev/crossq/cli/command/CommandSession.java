package dev.crossq.cli.command;

import dev.crossq.ccs.Activity;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.run.Outcome;
import dev.crossq.cli.run.Runner;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The connection and settings that statements run under and commands change. Subclasses show the answers. */
public abstract class CommandSession implements AutoCloseable {
    private record Connection(SessionSettings settings, Session session) {}

    private final Context context;
    private Settings settings;
    private @Nullable Connection connection;
    private boolean timing;
    private boolean leaving;
    private String last = "";
    private String lastAnswered = "";
    private @Nullable String lastSource;
    private boolean lastGaveDocuments;

    protected CommandSession(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    /** Fetches the secrets that a connection needs. With {@code samePasswords}, those typed before still hold. */
    protected abstract SessionSettings connections(Settings next, boolean samePasswords);

    /** Shows the answer to a statement of the user's, in the file that {@code \o} named if there is one. */
    protected abstract Outcome show(StatementText source, Settings under);

    /** Shows rows that a command has gathered. */
    protected abstract Outcome list(Function<Activity, Result> rows, Settings under);

    /** Carries out a command that has a meaning only on a screen. */
    protected abstract ExitStatus runOnScreen(BackslashCommand command, String argument);

    public abstract void print(List<String> lines);

    public abstract int width();

    /** Says what a command has done, to someone who is watching. */
    public abstract void confirm(String text);

    public final Context context() {
        return context;
    }

    public final Settings settings() {
        return settings;
    }

    public final Session session() {
        return Objects.requireNonNull(connection).session();
    }

    public final SessionSettings connections() {
        return Objects.requireNonNull(connection).settings();
    }

    public final boolean isTiming() {
        return timing;
    }

    public final void setTiming(boolean timing) {
        this.timing = timing;
    }

    public final boolean isLeaving() {
        return leaving;
    }

    final void leave() {
        leaving = true;
    }

    /** Changes nothing if the settings are wrong. */
    final void change(Settings next) {
        Runner.validate(next);
        context.messages().setVerbose(next.isOn(Flag.VERBOSE));
        settings = next;
    }

    public void connect(Settings next, boolean samePasswords) {
        SessionSettings connections = connections(next, samePasswords);
        change(next);
        close();
        connection = new Connection(connections, new Session(connections));
    }

    /** Runs a statement of the user's. A file that {@code \o} named takes just one answer. */
    public final ExitStatus run(StatementText source, Settings under) {
        Outcome outcome = show(source, forFile(under));
        if (outcome.status().isAnswer() && !under.isOn(Flag.EXPLAIN)) {
            settings = settings.without(Flag.OUTPUT);
        }
        return conclude(source, outcome);
    }

    /** Reports how a statement ended, and remembers it. */
    public final ExitStatus conclude(StatementText source, Outcome outcome) {
        outcome.report(source, context.messages());
        last = source.text();
        lastAnswered = outcome.status() == ExitStatus.INVALID ? lastAnswered : last;
        leaving |= outcome.readerLeft();
        return outcome.status();
    }

    /** A file's extension beats a format that was chosen for the screen. */
    static Settings forFile(Settings settings) {
        return settings.path(Flag.OUTPUT).flatMap(Format::ofFile).isPresent()
                ? settings.without(Flag.FORMAT)
                : settings;
    }

    /** The last statement, or nothing. */
    public final String last() {
        return last;
    }

    /** The last statement that was not refused. */
    public final String lastAnswered() {
        return lastAnswered;
    }

    public final String queryOrLast(String query) {
        if (query.isEmpty() && last.isEmpty()) {
            throw QueryException.invalid("no query has been run yet");
        }
        return query.isEmpty() ? last : query;
    }

    protected final Result noteSource(Result result) {
        lastSource = Optional.ofNullable(result.outline().source()).orElse(lastSource);
        lastGaveDocuments = result.outline().wholeDocuments()
                && !result.outline().sorted()
                && result.outline().source() != null;
        return result;
    }

    /** The last statement that was answered, less a final {@code head}, if it gave documents as they come; or nothing. */
    final String lastSearch() {
        return lastGaveDocuments
                ? lastAnswered.replaceFirst("(?i)(\\|\\s*head(\\s+\\d+)?|\\|?\\s*\\blimit\\s+\\d+)\\s*$", "")
                : "";
    }

    /** The settings for a command that names no source: with the default one, or else that of the last statement. */
    final Settings withSomeSource() {
        return settings.sourceOptions().source() != null || lastSource == null
                ? settings
                : settings.with(Flag.SOURCE, Value.of(lastSource, "the last query"));
    }

    @Override
    public void close() {
        Connection old = connection;
        connection = null;
        if (old != null) {
            old.session().close();
        }
    }
}
