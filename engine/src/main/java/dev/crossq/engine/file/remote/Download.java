package dev.crossq.engine.file.remote;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.http.Reply;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Fetches bytes of one version of a file: that of the first answer. It sends only GET, as signed URLs refuse HEAD. */
final class Download {
    private static final long LONGEST_PIECE = 8 << 20;
    private static final int TAIL = 64 << 10;
    private static final int HEAD = 1 << 10;
    private static final Pattern CONTENT_RANGE = Pattern.compile("(?i)bytes[ =](\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    /** @param mark the ETag, or else the time of the last change, or else empty */
    private record Version(long size, String mark) {}

    /** The server will not give a range as asked. */
    private static final class NoRanges extends RuntimeException {
        NoRanges() {
            super(null, null, false, false);
        }
    }

    private final Origin origin;
    private final Requests requests;
    private volatile @Nullable Version pinned;

    Download(Origin origin, Requests requests) {
        this.origin = origin;
        this.requests = requests;
    }

    /** Known once something has been fetched. */
    long size() {
        return Objects.requireNonNull(pinned).size();
    }

    /** Starts with the file's last bytes, and gives what came, which may be other bytes or all. */
    Ranges startAtEnd(SparseFile target) {
        try {
            return start(target, "bytes=-" + TAIL, true);
        } catch (NoRanges e) {
            return startWith(new Range(0, HEAD), target);
        }
    }

    /** Starts with the file's first bytes, and gives what came. */
    Ranges startAtBeginning(SparseFile target) {
        return startWith(new Range(0, LONGEST_PIECE), target);
    }

    private Ranges startWith(Range range, SparseFile target) {
        try {
            return start(target, range.header(), false);
        } catch (NoRanges e) {
            return whole(target);
        }
    }

    private Ranges start(SparseFile target, String range, boolean fromEnd) {
        return requests.get(origin, range, reply -> {
            target.clear();
            if (reply.status() != 200) {
                return save(reply, target);
            }
            // Azure, for one, takes every range but one from the end.
            if (fromEnd && length(reply) > TAIL) {
                throw new NoRanges();
            }
            return saveWhole(reply, target);
        });
    }

    /** Fetches these bytes, and gives what came, which may be more. */
    Ranges fetch(Ranges wanted, SparseFile target) {
        Ranges asked = wanted.coalesced();
        try {
            return new Ranges(requests.map(asked.pieces(LONGEST_PIECE), (part, piece) -> fetch(part, piece, target)));
        } catch (NoRanges e) {
            return whole(target);
        }
    }

    /** A server may give less than it is asked for. */
    private Range fetch(Requests part, Range piece, SparseFile target) {
        for (Ranges left = new Ranges(List.of(piece)); left.bytes() > 0; ) {
            Ranges rest = left.minus(part.get(origin, left.list().get(0).header(), reply -> save(reply, target)));
            if (rest.equals(left)) {
                throw new NoRanges();
            }
            left = rest;
        }
        return piece;
    }

    private Ranges whole(SparseFile target) {
        return requests.get(origin, null, reply -> {
            if (reply.status() != 200) {
                throw new ClusterException(
                        ClusterException.Kind.FAILED,
                        "the server gave HTTP " + reply.status() + " in place of the file");
            }
            target.clear();
            return saveWhole(reply, target);
        });
    }

    private Ranges save(Reply reply, SparseFile target) throws IOException {
        Matcher given = CONTENT_RANGE.matcher(Objects.requireNonNullElse(reply.header("Content-Range"), ""));
        if (reply.status() != 206 || !given.matches() || !encoding(reply).isEmpty()) {
            throw new NoRanges();
        }
        Range range = new Range(Long.parseLong(given.group(1)), Long.parseLong(given.group(2)) + 1);
        Version version = new Version(Long.parseLong(given.group(3)), mark(reply));
        if (range.length() <= 0 || range.end() > version.size()) {
            throw new NoRanges();
        }
        check(version);
        long written = copy(reply, reply.body(), target, range);
        if (written < range.length()) {
            throw new EOFException("got " + written + " of " + range.length() + " bytes");
        }
        pinned = version;
        return new Ranges(List.of(range));
    }

    private Ranges saveWhole(Reply reply, SparseFile target) throws IOException {
        check(new Version(pinned == null ? 0 : size(), mark(reply)));
        Version version = new Version(copy(reply, decoded(reply), target, new Range(0, Long.MAX_VALUE)), mark(reply));
        check(version);
        pinned = version;
        return Ranges.of(0, version.size());
    }

    private void check(Version version) {
        Version first = pinned;
        if (first != null && !first.equals(version)) {
            throw new ClusterException(
                    ClusterException.Kind.FAILED, "it changed while it was being read; run the query again");
        }
    }

    private static String mark(Reply reply) {
        String tag = reply.header("ETag");
        return tag != null
                ? tag.replaceFirst("^W/", "")
                : Objects.requireNonNullElse(reply.header("Last-Modified"), "");
    }

    private static long length(Reply reply) {
        String length = reply.header("Content-Length");
        return length != null && length.matches("\\d{1,18}") ? Long.parseLong(length) : -1;
    }

    /** The compression that an object store sends unasked, if any. Uploaders also put words such as "UTF-8" in this header. */
    private static String encoding(Reply reply) {
        String name =
                Objects.requireNonNullElse(reply.header("Content-Encoding"), "").toLowerCase(Locale.ROOT);
        return Set.of("gzip", "x-gzip", "deflate", "br", "zstd", "compress").contains(name) ? name : "";
    }

    private static InputStream decoded(Reply reply) throws IOException {
        return switch (encoding(reply)) {
            case "", "gzip" -> reply.body();
            case "x-gzip" -> new GZIPInputStream(reply.body());
            case "deflate" -> new InflaterInputStream(reply.body());
            default ->
                throw new ClusterException(
                        ClusterException.Kind.FAILED,
                        "the server sends it with Content-Encoding " + encoding(reply)
                                + ", and only gzip and deflate can be unpacked");
        };
    }

    /** Gives the number of bytes written. */
    private static long copy(Reply reply, InputStream body, SparseFile target, Range range) throws IOException {
        byte[] buffer = new byte[(int) Math.min(range.length(), 256 << 10)];
        long at = range.start();
        while (at < range.end()) {
            int read = body.readNBytes(buffer, 0, (int) Math.min(buffer.length, range.end() - at));
            if (read == 0) {
                break;
            }
            reply.renewTimeLimit();
            target.write(at, ByteBuffer.wrap(buffer, 0, read));
            at += read;
        }
        return at - range.start();
    }
}
