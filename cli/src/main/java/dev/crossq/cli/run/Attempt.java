package dev.crossq.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Listener;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.output.FlatResult;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One try at a statement: its result, and what was heard on the way. Closing it releases everything. */
public final class Attempt implements Listener, AutoCloseable {
    /** Something done with a running statement. */
    public interface Work {
        Outcome on(Attempt attempt) throws IOException;
    }

    private final Settings settings;
    private final Context context;
    private final Activity activity;
    private final Progress progress;
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final Set<String> clusters = new ConcurrentSkipListSet<>();
    private volatile boolean partial;
    private @Nullable Result result;

    private Attempt(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.activity = new Activity(this, settings.isOn(Flag.ALLOW_PARTIAL));
        context.interrupts().watch(activity);
        this.progress = new Progress(context.messages());
    }

    /** Runs {@code work} so that an interrupt cancels it and the process waits for its snapshots to be closed. */
    public static Outcome run(Settings settings, Context context, Destination destination, Work work) {
        return context.interrupts().finishing(() -> {
            try (Attempt attempt = new Attempt(settings, context)) {
                return work.on(attempt);
            } catch (IOException e) {
                return writeFailed(e, destination, context);
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
                return Outcome.of(context.interrupts().isInterrupted() ? Failures.cancelled() : Failures.of(e));
            }
        });
    }

    static Outcome writeFailed(IOException cause, Destination destination, Context context) {
        if (context.interrupts().isInterrupted()) {
            return Outcome.of(Failures.cancelled());
        }
        return destination.failsOnlyWhenReaderLeaves()
                ? new Outcome(ExitStatus.SUCCESS, null, List.of(), 0, true)
                : Outcome.of(destination.failure(cause));
    }

    public Result start(Session session, StatementText source, StatementOptions options) {
        result = session.execute(source.text(), options, activity);
        return shaped(result);
    }

    /** Starts a result that is not simply a statement's, and closes it at the end. */
    public Result start(Function<Activity, Result> rows) {
        result = rows.apply(activity);
        return shaped(result);
    }

    /** Starts a result whose columns may change, so that each of its batches must be {@link #shaped} by itself. */
    public Result follow(Function<Activity, Result> rows) {
        result = rows.apply(activity);
        return result;
    }

    Result shaped(Result rows) {
        return settings.isOn(Flag.FLATTEN) ? new FlatResult(rows, activity::warn) : rows;
    }

    /** The outcome of an answer that was delivered, and of which nothing was expected. */
    public Outcome delivered(long rows) {
        return new Outcome(partial ? ExitStatus.PARTIAL : ExitStatus.SUCCESS, null, List.of(), rows, false);
    }

    /** Ends the statement and keeps its snapshot for a cursor. */
    void detach() {
        Result open = result;
        result = null;
        if (open != null) {
            open.detach();
        }
    }

    public Activity activity() {
        return activity;
    }

    List<String> warnings() {
        return warnings;
    }

    public boolean isPartial() {
        return partial;
    }

    public Set<String> clusters() {
        return clusters;
    }

    public Duration elapsed() {
        return progress.elapsed();
    }

    @Override
    public void warning(String message) {
        warnings.add(message);
        context.messages().warning(message);
    }

    @Override
    public void partial(String message) {
        partial = true;
        warning("the answer is partial: " + message);
    }

    @Override
    public void progress(long expected, long read) {
        progress.add(expected, read);
    }

    @Override
    public void checking(List<String> fields) {
        progress.checking(fields);
    }

    @Override
    public void answered(String cluster) {
        clusters.add(cluster);
    }

    @Override
    public void request(String method, String path, @Nullable JsonNode body) {
        if (context.messages().isVerbose()) {
            context.messages()
                    .note("[" + elapsed().toMillis() + " ms] " + method + " " + path
                            + (body == null ? "" : " " + Json.text(body)));
        }
    }

    @Override
    public void close() {
        try (progress;
                activity) {
            if (result != null) {
                result.close();
            }
        }
        if (context.messages().isVerbose()) {
            context.messages()
                    .note("[" + elapsed().toMillis() + " ms] ended, having read "
                            + Display.count(progress.documents(), "document"));
        }
    }
}
