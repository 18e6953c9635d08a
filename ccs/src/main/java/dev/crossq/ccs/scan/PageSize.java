package dev.crossq.ccs.scan;

import dev.crossq.ccs.http.Quirk;
import dev.crossq.ccs.http.ResponseException;
import dev.crossq.ccs.search.SearchScope;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * How many hits to ask for, learning from the size of documents and from what the cluster refuses. A page that is too
 * large costs a node its memory, so the size grows in steps and falls at once. Thread-safe.
 */
final class PageSize {
    private static final long PAGE_BYTES = 4 << 20;
    /** Hits past this many bytes are dropped from a page, and asked for again. */
    static final long MOST_BYTES = 3 * PAGE_BYTES;

    private static final int GROWTH = 3;
    private static final int FEW = 4;
    private static final int FIRST = 1000;
    private static final int FIRST_IF_STOPPING_EARLY = 200;

    private final boolean fixed;
    private final AtomicInteger window;
    private int ceiling = SearchScope.DEFAULT_WINDOW;
    private int preferred;

    PageSize(ScanRequest request, int window) {
        Integer pageSize = request.paging().pageSize();
        this.window = new AtomicInteger(window);
        fixed = pageSize != null;
        preferred = pageSize != null ? pageSize : request.stopsEarly() ? FIRST_IF_STOPPING_EARLY : FIRST;
    }

    private PageSize(PageSize from) {
        window = from.window;
        fixed = from.fixed;
        ceiling = from.ceiling;
        preferred = from.preferred;
    }

    /** For another reader of the scan, which may meet documents of another size. */
    synchronized PageSize fork() {
        return new PageSize(this);
    }

    synchronized int preferred() {
        return Math.min(preferred, window());
    }

    int window() {
        return window.get();
    }

    /** The most that one request should ask for. */
    synchronized int largest() {
        return Math.min(fixed ? preferred : ceiling, window());
    }

    /** @param lastBytes those of the last hit. If it made the page too large, more like it are to be expected. */
    synchronized void observe(int hits, long bytes, long lastBytes) {
        if (!fixed && hits > 0) {
            long each = Math.max(1, bytes > MOST_BYTES ? Math.max(lastBytes, bytes / hits) : bytes / hits);
            ceiling = Math.min(SearchScope.DEFAULT_WINDOW, ceiling + 1 + ceiling / 10);
            // A page's last hit may have to be read again, so a page of large documents still holds a few.
            long affordable = Math.max(PAGE_BYTES / each, Math.min(FEW, MOST_BYTES / each));
            preferred = (int) Math.max(1, Math.min(affordable, Math.min(ceiling, Math.max(preferred, hits * GROWTH))));
        }
    }

    /** Only slowly does the size come back to what the cluster has refused. */
    synchronized void shrinkBelow(int refused) {
        ceiling = Math.min(ceiling, Math.max(1, refused / 8));
        preferred = Math.min(preferred, ceiling);
    }

    /** Whether the failure named a result window below {@code size}, which holds from now on. */
    boolean learnWindow(ResponseException failure, int size) {
        int named = Quirk.RESULT_WINDOW.limitIn(failure).orElse(size);
        if (named < size) {
            window.accumulateAndGet(named, Math::min);
        }
        return named < size;
    }
}
