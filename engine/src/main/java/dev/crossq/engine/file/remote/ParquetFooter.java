package dev.crossq.engine.file.remote;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Works out from a Parquet footer which bytes a read needs, and the footer of a copy that has only those. */
final class ParquetFooter {
    /** The footer's length and the magic number, which end a file. */
    static final int TRAILER = 8;

    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /**
     * @param chunks whole column chunks
     * @param ending what stands in place of the footer and trailer. It names no bloom filter, page index or later row group, so a reader has no way to the bytes that are left out, except by reading a column that it did not ask for. That fails, as zeros are no page header.
     */
    record Part(Ranges chunks, ByteBuffer ending) {}

    private ParquetFooter() {}

    static ByteBuffer magic() {
        return ByteBuffer.wrap(MAGIC).asReadOnlyBuffer();
    }

    /** Where the footer is; null if these last bytes are not those of a plain Parquet file. */
    static @Nullable Range locate(ByteBuffer trailer, long size) {
        int length = trailer.order(ByteOrder.LITTLE_ENDIAN).getInt();
        long start = size - TRAILER - length;
        return trailer.equals(magic()) && length > 0 && start >= MAGIC.length ? new Range(start, size - TRAILER) : null;
    }

    /** Null where only the whole file is sure to do, as with a footer from a later version of the format. */
    static @Nullable Part part(byte[] footer, long footerStart, Set<String> columns, long rowLimit) {
        try {
            FileMetaData file = Util.readFileMetaData(new ByteArrayInputStream(footer));
            List<ColumnChunk> all = file.getRow_groups().stream()
                    .flatMap(group -> group.getColumns().stream())
                    .toList();
            if (all.stream()
                    .anyMatch(chunk -> !chunk.isSetMeta_data()
                            || chunk.getMeta_data().getPath_in_schema().isEmpty())) {
                return null;
            }
            NavigableSet<Long> boundaries = new TreeSet<>();
            all.forEach(chunk -> boundaries.addAll(List.of(
                    start(chunk),
                    chunk.getMeta_data().getBloom_filter_offset(),
                    chunk.getColumn_index_offset(),
                    chunk.getOffset_index_offset())));
            Predicate<String> wanted = matcher(columns, all);
            keepFirstRows(file, rowLimit);
            List<Range> ranges = new ArrayList<>();
            for (RowGroup group : file.getRow_groups()) {
                for (ColumnChunk chunk : group.getColumns()) {
                    if (wanted.test(topName(chunk))) {
                        // Old writers understate the size, so a chunk goes on to whatever comes next.
                        long stated =
                                start(chunk) + Math.max(1, chunk.getMeta_data().getTotal_compressed_size());
                        long end = Objects.requireNonNullElse(boundaries.ceiling(stated), footerStart);
                        ranges.add(new Range(start(chunk), Math.min(end, footerStart)));
                    }
                    dropIndexes(chunk);
                }
            }
            return new Part(new Ranges(ranges), ending(file));
        } catch (IOException e) {
            return null;
        }
    }

    /** Writers put 0 for a page that is absent. */
    private static long start(ColumnChunk chunk) {
        ColumnMetaData column = chunk.getMeta_data();
        return LongStream.of(
                        column.getData_page_offset(), column.getDictionary_page_offset(), column.getIndex_page_offset())
                .filter(offset -> offset >= MAGIC.length)
                .min()
                .orElse(MAGIC.length);
    }

    private static String topName(ColumnChunk chunk) {
        return chunk.getMeta_data().getPath_in_schema().get(0);
    }

    /** DuckDB ignores case, and renames columns that then clash or have no name; with such columns all are taken. */
    private static Predicate<String> matcher(Set<String> columns, List<ColumnChunk> chunks) {
        Set<String> names = chunks.stream().map(ParquetFooter::topName).collect(Collectors.toSet());
        if (names.contains("") || folded(names).size() < names.size()) {
            return name -> true;
        }
        return folded(columns)::contains;
    }

    private static Set<String> folded(Set<String> names) {
        Set<String> folded = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        folded.addAll(names);
        return folded;
    }

    private static void keepFirstRows(FileMetaData file, long rowLimit) {
        List<RowGroup> kept = new ArrayList<>();
        long rows = 0;
        for (RowGroup group : file.getRow_groups()) {
            if (rows >= rowLimit) {
                file.setRow_groups(kept).setNum_rows(rows);
                return;
            }
            kept.add(group);
            rows += group.getNum_rows();
        }
    }

    private static void dropIndexes(ColumnChunk chunk) {
        chunk.getMeta_data().unsetBloom_filter_offset();
        chunk.getMeta_data().unsetBloom_filter_length();
        chunk.unsetColumn_index_offset();
        chunk.unsetColumn_index_length();
        chunk.unsetOffset_index_offset();
        chunk.unsetOffset_index_length();
    }

    private static ByteBuffer ending(FileMetaData file) throws IOException {
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(file, footer);
        return ByteBuffer.allocate(footer.size() + TRAILER)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(footer.toByteArray())
                .putInt(footer.size())
                .put(MAGIC)
                .flip();
    }
}
