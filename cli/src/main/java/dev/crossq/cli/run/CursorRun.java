package dev.crossq.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.PrivateFiles;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.output.RowWriter;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.engine.IndexTrust;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One run of a statement under {@code --cursor}. The position is saved only once the rows before it are out. */
public final class CursorRun {
    private final Session session;
    private final Settings settings;
    private final Context context;
    private final StatementText source;
    private final Path file;
    private final Optional<Path> output;
    private final Format format;
    private final long pageLimit;
    private final String query;
    private @Nullable CursorFile saved;

    public CursorRun(
            Session session, SessionSettings connections, Settings settings, Context context, StatementText source) {
        this.session = session;
        this.settings = settings;
        this.context = context;
        this.source = source;
        this.file = settings.path(Flag.CURSOR).orElseThrow();
        this.output = settings.path(Flag.OUTPUT);
        this.format = settings.format();
        this.pageLimit =
                settings.get(Flag.PAGES).map(pages -> (long) pages.asCount()).orElse(Long.MAX_VALUE);
        if (format == Format.PARQUET || (output.isPresent() && !format.isLines())) {
            throw QueryException.invalid(
                    null,
                    "a " + format.label() + " file cannot be continued by --cursor",
                    "use ndjson, csv, tsv, markdown, log, raw or bulk");
        }
        if (output.isPresent()
                && output.get()
                        .toAbsolutePath()
                        .normalize()
                        .equals(file.toAbsolutePath().normalize())) {
            throw QueryException.invalid("--cursor and -o name the same file");
        }
        if (!Files.isWritable(file.toAbsolutePath().resolveSibling(""))) {
            throw QueryException.invalid("cannot write " + file + ": its folder is missing or not writable");
        }
        List<String> parts = new ArrayList<>(List.of(
                source.text().strip(),
                connections.main().endpoint().toString(),
                settings.zone().normalized().getId()));
        new TreeMap<>(settings.statementOptions().parameters())
                .forEach((name, value) -> parts.add("$" + name + "=" + value));
        new TreeMap<>(connections.directClusters())
                .forEach((name, cluster) -> parts.add(name + "=" + cluster.endpoint()));
        output.ifPresent(path -> parts.addAll(
                List.of(String.valueOf(path.getFileName()), format.name(), String.valueOf(settings.isOn(Flag.RAW)))));
        for (Flag flag : List.of(Flag.SOURCE, Flag.SINCE, Flag.UNTIL, Flag.TIME_FIELD, Flag.FLATTEN)) {
            settings.get(flag).ifPresent(value -> parts.add(flag.longName() + "=" + value.text()));
        }
        this.query = CursorFile.digest(parts);
    }

    public Outcome run() {
        saved = CursorFile.read(file).orElse(null);
        if (saved != null && settings.isOn(Flag.RESTART)) {
            abandon(saved);
        } else if (saved != null && !saved.query().equals(query)) {
            throw QueryException.invalid(
                    null,
                    file + " is the cursor of a different query",
                    "the query, its parameters, endpoint, time zone and output file must stay the same; --restart starts again");
        }
        long bytes = saved == null ? 0 : saved.bytes();
        try (Destination destination = output.map(path -> Destination.resuming(path, bytes))
                .orElseGet(() -> Destination.stdout(context.host()))) {
            Outcome outcome = Attempt.run(settings, context, destination, attempt -> resume(attempt, destination));
            QueryException error = outcome.error();
            if (error != null && saved != null && error.kind() == QueryException.Kind.FAILED) {
                String hint = "the same command goes on after row " + saved.rows()
                        + " if the cursor has not expired; --restart starts again";
                return Outcome.of(new QueryException(
                        error.kind(),
                        List.of(new QueryException.Problem(String.valueOf(error.getMessage()), null, hint)),
                        error.getCause()));
            }
            return outcome;
        }
    }

    /** Frees the old snapshot if it can still be reached; otherwise it expires by itself. */
    private void abandon(CursorFile old) {
        if (old.query().equals(query)) {
            Attempt.run(settings, context, Destination.stdout(context.host()), attempt -> {
                start(attempt);
                return Outcome.of(Failures.cancelled());
            });
        }
        forget();
    }

    private Result start(Attempt attempt) {
        StatementOptions.Cursor cursor = new StatementOptions.Cursor(saved == null ? null : saved.position());
        return attempt.start(
                session,
                source,
                settings.statementOptions(StatementOptions.FetchLimit.DEFAULT, IndexTrust.NEVER, cursor));
    }

    private Outcome resume(Attempt attempt, Destination destination) throws IOException {
        Result result = start(attempt);
        Runnable release = destination.isDraft() ? () -> {} : context.messages().holdStatus();
        try {
            return attempt.delivered(writePages(result, attempt, destination));
        } finally {
            release.run();
            if (saved != null) {
                attempt.detach();
            }
        }
    }

    private long writePages(Result result, Attempt attempt, Destination destination) throws IOException {
        Style style = Runner.style(source, settings, destination.device(), context);
        RowWriter writer = format.writer(
                result, saved != null && format.isLines() ? style.withoutHeader() : style, destination.stream());
        long count = saved == null ? 0 : saved.rows();
        JsonNode position = Json.object();
        // Looking one page past the limit tells whether the run is the last.
        List<@Nullable Object[]> rows = result.next();
        for (long page = 0; rows != null && page < pageLimit; page++, rows = result.next()) {
            writer.write(rows);
            count += rows.size();
            position = result.position().deepCopy();
            if (format.isLines()) {
                save(count, destination, position);
            }
        }
        writer.finish(attempt.warnings());
        if (rows == null) {
            // In this order, a kill between the two only makes the next run start again.
            forget();
            destination.commit();
        } else {
            save(count, destination, position);
        }
        return count;
    }

    private void save(long rows, Destination destination, JsonNode position) throws IOException {
        CursorFile next = new CursorFile(query, rows, destination.checkpoint(), position);
        next.write(file);
        saved = next;
    }

    private void forget() {
        saved = null;
        try {
            PrivateFiles.delete(file);
        } catch (IOException e) {
            throw Failures.writing(file, e);
        }
    }
}
