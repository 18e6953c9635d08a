package dev.crossq.ccs.search;

import dev.crossq.ccs.Json;
import dev.crossq.ccs.http.ResponseException;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many hits to ask for, learning from the size of documents and from what the cluster refuses. Thread-safe. */
final class PageSize {
    private static final long PAGE_BYTES = 4 << 20;
    /** Hits past this many bytes are dropped from a page, and asked for again. */
    static final long MOST_BYTES = 3 * PAGE_BYTES;

    private static final int FIRST = 1000;
    private static final int FIRST_IF_STOPPING_EARLY = 200;
    private static final Pattern WINDOW = Pattern.compile("Result window is too large.*?\\[(\\d{1,9})]");

    private final boolean fixed;
    private final boolean growsSlowly;
    private int window;
    private int ceiling = SearchScope.DEFAULT_WINDOW;
    private int preferred;

    PageSize(ScanRequest request, int window) {
        Integer pageSize = request.paging().pageSize();
        this.window = window;
        fixed = pageSize != null;
        growsSlowly = request.stopsEarly();
        preferred = pageSize != null ? pageSize : growsSlowly ? FIRST_IF_STOPPING_EARLY : FIRST;
    }

    synchronized int preferred() {
        return Math.min(preferred, window);
    }

    synchronized int window() {
        return window;
    }

    /** The most that one request should ask for. */
    synchronized int largest() {
        return Math.min(fixed ? preferred : ceiling, window);
    }

    synchronized void observe(int hits, long bytes) {
        if (!fixed && hits > 0) {
            long affordable = Math.max(1, PAGE_BYTES * hits / Math.max(1, bytes));
            preferred = (int) Math.min(affordable, Math.min(ceiling, growsSlowly ? preferred * 3L : ceiling));
        }
    }

    synchronized void shrinkBelow(int refused) {
        ceiling = Math.min(ceiling, Math.max(1, refused / 4));
        preferred = Math.min(preferred, ceiling);
    }

    /** Whether the failure named a result window below {@code size}, which holds from now on. */
    synchronized boolean learnWindow(ResponseException failure, int size) {
        int named = windowIn(failure).orElse(size);
        window = named < size ? Math.min(window, named) : window;
        return named < size;
    }

    static OptionalInt windowIn(ResponseException failure) {
        Matcher matcher = WINDOW.matcher(Json.text(failure.body()));
        return matcher.find() ? OptionalInt.of(Integer.parseInt(matcher.group(1))) : OptionalInt.empty();
    }
}
