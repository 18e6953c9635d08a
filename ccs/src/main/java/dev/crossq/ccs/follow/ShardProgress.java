package dev.crossq.ccs.follow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * The sequence numbers of one shard that have been dealt with: all up to the highest, but for some holes.
 *
 * <p>Writes run side by side, so a refresh may show number 8 while 7 is still under way. Most holes never fill, though,
 * since their documents were deleted or replaced. They are given up after a while, which keeps the queries small.
 */
final class ShardProgress {
    static final String SEQ_NO = "_seq_no";

    /** No write is under way for so long. */
    private static final long HOLE_NANOS = Duration.ofMinutes(1).toNanos();

    /** A hole that is given up sooner than this might still have filled. */
    private static final long YOUNG_NANOS = Duration.ofSeconds(5).toNanos();

    /** A longer hole is asked for as a range, and a shorter one number by number. */
    private static final int LONGEST_LISTED = 32;

    private static final int MOST_RANGES = 100;
    private static final int MOST_LISTED = 20_000;

    private record Hole(long from, long to, long since) {
        long length() {
            return to - from + 1;
        }
    }

    private final NavigableMap<Long, Hole> holes = new TreeMap<>();
    private long highest;

    ShardProgress(long highest) {
        this.highest = highest;
    }

    long highest() {
        return highest;
    }

    /** Everything up to this number has been dealt with. */
    long floor() {
        return holes.isEmpty() ? highest : holes.firstKey() - 1;
    }

    /** Notes that the numbers from one to the other have been dealt with. {@code now} is in nanoseconds. */
    void mark(long from, long to, long now) {
        long first = Objects.requireNonNullElse(holes.floorKey(from), from);
        for (Hole hole : List.copyOf(holes.subMap(first, true, to, true).values())) {
            if (hole.to() >= from) {
                holes.remove(hole.from());
                addHole(hole.from(), from - 1, hole.since());
                addHole(to + 1, hole.to(), hole.since());
            }
        }
        skipTo(from - 1, now);
        highest = Math.max(highest, to);
    }

    /** Notes that no document up to this number is left to read for the moment. */
    void skipTo(long number, long now) {
        addHole(highest + 1, number, now);
        highest = Math.max(highest, number);
    }

    private void addHole(long from, long to, long since) {
        if (from <= to) {
            holes.put(from, new Hole(from, to, since));
        }
    }

    /** Call only when the shard has just shown newer writes, and so has been refreshed. */
    void dropOldHoles(long now) {
        holes.values().removeIf(hole -> now - hole.since() > HOLE_NANOS);
    }

    /** Drops the lowest holes until the rest fit a query. Tells whether one of those might still have filled. */
    boolean dropExcessHoles(long now) {
        int ranges = 0;
        long listed = 0;
        for (Hole hole : holes.descendingMap().values()) {
            ranges += hole.length() > LONGEST_LISTED ? 1 : 0;
            listed += hole.length() > LONGEST_LISTED ? 0 : hole.length();
            if (ranges > MOST_RANGES || listed > MOST_LISTED) {
                Map<Long, Hole> excess = holes.headMap(hole.from(), true);
                boolean young = excess.values().stream().anyMatch(each -> now - each.since() < YOUNG_NANOS);
                excess.clear();
                return young;
            }
        }
        return false;
    }

    /** Matches the documents up to a number that have not been dealt with. */
    JsonNode pending(long through) {
        List<JsonNode> parts = new ArrayList<>();
        ArrayNode listed = Json.array();
        for (Hole hole : holes.headMap(through, true).values()) {
            long to = Math.min(hole.to(), through);
            if (hole.length() > LONGEST_LISTED) {
                parts.add(between(hole.from(), to));
            } else {
                LongStream.rangeClosed(hole.from(), to).forEach(listed::add);
            }
        }
        if (!listed.isEmpty()) {
            parts.add(Queries.leaf("terms", SEQ_NO, listed));
        }
        if (through > highest) {
            parts.add(between(highest + 1, through));
        }
        return Queries.any(parts);
    }

    /** A new index may have no mapping yet, not even of this field. */
    static JsonNode sort(String order) {
        return Json.array()
                .add(Json.object(SEQ_NO, Json.object().put("order", order).put("unmapped_type", "long")));
    }

    static JsonNode between(long from, long to) {
        return Queries.leaf("range", SEQ_NO, Json.object().put("gte", from).put("lte", to));
    }

    static JsonNode above(long number) {
        return Queries.leaf("range", SEQ_NO, Json.object().put("gt", number));
    }
}
