package dev.crossq.ccs.scan;

import dev.crossq.ccs.document.Hit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hits of a scan, in pages of any size. */
interface HitStream extends AutoCloseable {
    /** Null at the end. */
    @Nullable
    List<Hit> next();

    @Override
    default void close() {}

    static HitStream of(List<Hit> hits) {
        Deque<List<Hit>> pages = new ArrayDeque<>(List.of(hits));
        return pages::poll;
    }
}
