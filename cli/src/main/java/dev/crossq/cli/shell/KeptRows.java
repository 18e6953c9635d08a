package dev.crossq.cli.shell;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.RawJson;
import dev.crossq.ccs.Tasks;
import dev.crossq.cli.output.ForwardingResult;
import dev.crossq.cli.output.ListResult;
import dev.crossq.engine.Outline;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A result that keeps the rows that are read from it: all of them, or the latest if they outgrow their share of memory. */
final class KeptRows extends ForwardingResult {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 8;

    /** More than the pager ever has in hand. */
    private static final int LEAST_ROWS = 2_000;

    private static final int SAMPLE_EVERY = 16;

    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private @Nullable CompletableFuture<Optional<List<@Nullable Object[]>>> ahead;
    private List<Column> columns;
    private long dropped;
    private long bytes;
    private boolean ended;

    KeptRows(Result result) {
        super(result);
        this.columns = result.columns();
    }

    /** Those of the kept rows. */
    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public @Nullable List<@Nullable Object[]> next() {
        List<@Nullable Object[]> batch = ended ? null : read();
        ended = batch == null;
        if (batch != null) {
            if (!columns.equals(super.columns())) {
                // Only a followed statement's columns change.
                columns = super.columns();
                dropped += rows.size();
                bytes = 0;
                rows.clear();
            } else if (bytes > MOST_BYTES && rows.size() > 2 * LEAST_ROWS) {
                dropped += rows.size() / 2;
                bytes /= 2;
                rows.subList(0, rows.size() / 2).clear();
            }
            rows.addAll(batch);
            for (int i = 0; i < batch.size(); i += SAMPLE_EVERY) {
                bytes += size(Arrays.asList(batch.get(i))) * Math.min(SAMPLE_EVERY, batch.size() - i);
            }
        }
        return batch;
    }

    private @Nullable List<@Nullable Object[]> read() {
        CompletableFuture<Optional<List<@Nullable Object[]>>> started = ahead;
        ahead = null;
        try {
            return started == null ? super.next() : started.join().orElse(null);
        } catch (CompletionException e) {
            throw Tasks.rethrown(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** About how much memory a value takes. */
    private static long size(@Nullable Object value) {
        if (value instanceof RawJson document) {
            return 48L + document.length();
        } else if (value instanceof Map<?, ?> object) {
            return 40L * object.size() + size(object.values());
        } else if (value instanceof Collection<?> elements) {
            return 48 + elements.stream().mapToLong(KeptRows::size).sum();
        }
        return value instanceof String text
                ? 48L + text.length()
                : value instanceof byte[] binary ? 16L + binary.length : value == null ? 4 : 24;
    }

    /** Starts on the next batch while the user reads, which also finds out whether there is one. */
    void readAhead() {
        if (!ended && ahead == null) {
            ahead = Tasks.start(() -> Optional.ofNullable(super.next()));
        }
    }

    /** Stops reading, and keeps what has arrived meanwhile. */
    void stop(Activity activity) {
        if (ahead != null) {
            activity.close();
            try {
                next();
            } catch (QueryException e) {
                // Nobody has asked for those rows.
            }
        }
    }

    /** Reads as far as that row, counted from 0, if the result has it. */
    boolean has(long row) {
        while (!ended && row >= end()) {
            next();
        }
        return row < end();
    }

    @Nullable
    Object[] get(long row) {
        return rows.get((int) (row - dropped));
    }

    /** Up to {@code count} rows from that one on. */
    List<@Nullable Object[]> from(long row, int count) {
        has(row + count);
        return rows.subList((int) (row - dropped), (int) (Math.min(end(), row + count) - dropped));
    }

    /** The first row that is still kept. */
    long start() {
        return dropped;
    }

    /** How many rows have been read. */
    long end() {
        return dropped + rows.size();
    }

    /** Takes the rows so far for all that there are. */
    void endHere() {
        ended = true;
    }

    boolean isEnded() {
        return ended;
    }

    /** Gives the whole result again and again without holding on to its statement; null unless all of it is kept. */
    @Nullable
    Function<Activity, Result> replay() {
        List<Column> theirs = columns;
        List<@Nullable Object[]> all = rows;
        return ended && dropped == 0 ? activity -> new ListResult(theirs, Outline.NONE, all) : null;
    }
}
