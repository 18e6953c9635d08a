package dev.crossq.ccs.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One document of a page.
 *
 * @param sort its sort values, as plain JSON
 * @param index as the response names it
 * @param identity its index and id, if they were asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Hits are never compared.
public record Hit(@Nullable Object[] row, List<@Nullable Object> sort, String index, String identity)
        implements Reading {}
