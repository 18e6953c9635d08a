package dev.crossq.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Listener;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Source;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.Session;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One try at a statement: its result, and what was heard on the way. Closing it releases everything. */
public final class Attempt implements Listener, AutoCloseable {
    private final Context context;
    private final Activity activity;
    private final Progress progress;
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final Set<String> clusters = new ConcurrentSkipListSet<>();
    private volatile boolean partial;
    private @Nullable Result result;

    public Attempt(Settings settings, Context context) {
        this.context = context;
        this.activity = new Activity(this, settings.isOn(Flag.ALLOW_PARTIAL));
        context.interrupts().watch(activity);
        this.progress = new Progress(context.messages());
    }

    public Result start(Session session, Source source, StatementOptions options) {
        result = session.execute(source.text(), options, activity);
        return result;
    }

    /** Starts a statement whose rows go to a Parquet file. */
    Result prepare(Session session, Source source, StatementOptions options) {
        result = session.prepare(source.text(), options, activity);
        return result;
    }

    /** Ends the statement and keeps its snapshot for a cursor. */
    void detach() {
        Result open = result;
        result = null;
        if (open != null) {
            open.detach();
        }
    }

    Activity activity() {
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
