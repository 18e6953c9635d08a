package dev.crossq.engine.file.remote;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A set of a file's bytes, as ranges that are in order and do not touch. */
record Ranges(List<Range> list) {
    private static final int MANY_REQUESTS = 256;
    private static final long NEGLIGIBLE_GAP = 64 << 10;
    private static final long WIDEST_GAP = 1 << 20;

    Ranges {
        List<Range> merged = new ArrayList<>();
        for (Range next : list.stream()
                .filter(range -> range.length() > 0)
                .sorted(Comparator.comparingLong(Range::start))
                .toList()) {
            Range last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null && next.start() <= last.end()) {
                merged.set(merged.size() - 1, new Range(last.start(), Math.max(last.end(), next.end())));
            } else {
                merged.add(next);
            }
        }
        list = List.copyOf(merged);
    }

    static Ranges of(long start, long end) {
        return new Ranges(List.of(new Range(start, end)));
    }

    long bytes() {
        return list.stream().mapToLong(Range::length).sum();
    }

    Ranges plus(Ranges other) {
        return new Ranges(Stream.concat(list.stream(), other.list.stream()).toList());
    }

    Ranges minus(Ranges other) {
        List<Range> left = new ArrayList<>();
        int cut = 0;
        for (Range range : list) {
            long start = range.start();
            for (; cut < other.list.size() && other.list.get(cut).start() < range.end(); cut++) {
                Range hole = other.list.get(cut);
                left.add(new Range(start, hole.start()));
                start = Math.max(start, hole.end());
                if (hole.end() > range.end()) {
                    break;
                }
            }
            left.add(new Range(start, range.end()));
        }
        return new Ranges(left);
    }

    /** Closes the narrowest gaps to save requests, for at most a quarter more bytes unless the requests are very many. */
    Ranges coalesced() {
        if (list.isEmpty()) {
            return this;
        }
        List<Range> gaps = of(list.get(0).start(), list.get(list.size() - 1).end()).minus(this).list.stream()
                .sorted(Comparator.comparingLong(Range::length))
                .toList();
        List<Range> closed = new ArrayList<>();
        long spare = bytes() / 4;
        for (Range gap : gaps) {
            spare -= gap.length();
            boolean tooMany = list.size() - closed.size() > MANY_REQUESTS;
            if (gap.length() > (spare >= 0 ? WIDEST_GAP : tooMany ? NEGLIGIBLE_GAP : 0)) {
                break;
            }
            closed.add(gap);
        }
        return plus(new Ranges(closed));
    }

    List<Range> pieces(long longest) {
        List<Range> pieces = new ArrayList<>();
        for (Range range : list) {
            for (long start = range.start(); start < range.end(); start += longest) {
                pieces.add(new Range(start, Math.min(range.end(), start + longest)));
            }
        }
        return pieces;
    }
}
