package dev.crossq.engine.file.remote;

import dev.crossq.engine.file.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A remote file as local copies. A copy never changes once it is handed out: a read that needs more gets a new one, which
 * takes what it can from those before it. So no cache can hold stale bytes, and no read disturbs another.
 */
final class RemoteFile implements SourceFile {
    /** @param held the bytes that are the remote file's own */
    private record Copy(SparseFile file, Ranges held) {}

    private record Need(Set<String> columns, long rowLimit) {}

    private final String name;
    private final Requests requests;
    private final Download download;
    private final Supplier<Path> scratch;
    private final List<Copy> copies = new ArrayList<>();
    private final Map<Need, Path> parts = new HashMap<>();
    private @Nullable SparseFile first;
    private @Nullable Range footer;
    private @Nullable SparseFile whole;

    RemoteFile(Origin origin, Requests requests, Supplier<Path> scratch) {
        this.name = origin.name();
        this.requests = requests;
        this.download = new Download(origin, requests);
        this.scratch = scratch;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public synchronized Path footer() {
        return requests.about(name, this::withFooter).path();
    }

    @Override
    public synchronized Path need(Set<String> columns, long rowLimit) {
        return parts.computeIfAbsent(
                new Need(Set.copyOf(columns), rowLimit),
                need -> requests.about(name, () -> part(need)).path());
    }

    @Override
    public synchronized Path whole() {
        return requests.about(name, this::complete).path();
    }

    private SparseFile withFooter() {
        if (first == null && whole != null) {
            first = whole;
        } else if (first == null) {
            SparseFile file = newFile();
            Copy copy = new Copy(file, download.startAtEnd(file));
            long size = download.size();
            if (size >= ParquetFooter.TRAILER) {
                Range trailer = new Range(size - ParquetFooter.TRAILER, size);
                copy = fill(copy, new Ranges(List.of(trailer)));
                footer = ParquetFooter.locate(file.read(trailer), size);
            }
            // The first bytes of what is not Parquet tell what it is.
            copy = fill(copy, footer == null ? Ranges.of(0, Math.min(size, 1024)) : new Ranges(List.of(footer)));
            if (footer != null && Ranges.of(0, 4).minus(copy.held()).bytes() > 0) {
                file.write(0, ParquetFooter.magic());
            }
            first = keep(copy);
        }
        return first;
    }

    private SparseFile part(Need need) {
        SparseFile withFooter = withFooter();
        Range at = footer;
        if (whole != null || at == null) {
            return complete();
        }
        ParquetFooter.Part part =
                ParquetFooter.part(withFooter.read(at).array(), at.start(), need.columns(), need.rowLimit());
        if (part == null) {
            return complete();
        }
        Copy copy = fill(new Copy(newFile(), Ranges.of(0, 0)), part.chunks());
        if (!isWhole(copy)) {
            copy.file().write(0, ParquetFooter.magic());
            copy.file().endWith(at.start(), part.ending());
            copy = new Copy(copy.file(), copy.held().minus(Ranges.of(at.start(), download.size())));
        }
        return keep(copy);
    }

    private SparseFile complete() {
        if (whole != null) {
            return whole;
        }
        SparseFile file = newFile();
        Ranges held = copies.isEmpty() ? download.startAtBeginning(file) : Ranges.of(0, 0);
        return keep(fill(new Copy(file, held), Ranges.of(0, download.size())));
    }

    private Copy fill(Copy copy, Ranges wanted) {
        Ranges missing = wanted.minus(copy.held());
        for (Copy earlier : copies) {
            Ranges rest = missing.minus(earlier.held());
            earlier.file().copy(missing.minus(rest), copy.file());
            missing = rest;
        }
        return new Copy(copy.file(), copy.held().plus(wanted).plus(download.fetch(missing, copy.file())));
    }

    private SparseFile keep(Copy copy) {
        copies.add(copy);
        if (isWhole(copy)) {
            whole = copy.file();
        }
        return copy.file();
    }

    private boolean isWhole(Copy copy) {
        return copy.held().bytes() == download.size();
    }

    /** Only the extension of the remote name reaches the disk. */
    private SparseFile newFile() {
        Matcher extension = Pattern.compile("(\\.\\w{1,10}){1,2}$").matcher(name);
        return SparseFile.create(scratch.get(), "copy" + (extension.find() ? extension.group() : ""));
    }
}
