package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.document.Hit;
import dev.crossq.ccs.scan.ScanRequest.SortField;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.ValueKind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sort of a scan: the user's keys and then {@code _doc}.
 *
 * <p>A cluster sorts a missing number or date as an extreme value, which a document may also have. So each such key is
 * followed by its mirror image, which tells the two apart. Dates get explicit extremes that every format can print:
 * with {@code _first} or {@code _last}, shards are skipped by a bound that has gone through the field's format and back.
 */
public final class Sorting {
    private static final long YEAR_ZERO = -62_167_219_200_000L;
    private static final long END_OF_9999 = 253_402_300_799_999L;

    private record Key(@Nullable FieldMapping field, boolean descending, boolean nullsFirst, boolean mirror) {}

    private final List<Key> keys = new ArrayList<>();
    private final boolean mayBeUnmapped;

    Sorting(List<SortField> sort, boolean mayBeUnmapped) {
        this.mayBeUnmapped = mayBeUnmapped;
        for (SortField key : sort) {
            FieldMapping field = key.field();
            keys.add(new Key(field, key.descending(), key.nullsFirst(), false));
            if (field != null && hasExtremes(field.kind())) {
                keys.add(new Key(field, !key.descending(), key.nullsFirst(), true));
            }
        }
    }

    /** The sort as a request spells it, ending in {@code _doc}. */
    public static ArrayNode json(List<SortField> sort) {
        return new Sorting(sort, true).toJson(false);
    }

    private static boolean hasExtremes(ValueKind kind) {
        return switch (kind) {
            case INTEGER, LONG, UNSIGNED_LONG, DATE, DATE_NANOS -> true;
            default -> false;
        };
    }

    /** The field of the first key, unless it is the score or there is none. */
    @Nullable
    String leadingField() {
        FieldMapping field = keys.isEmpty() ? null : keys.get(0).field();
        return field == null ? null : name(field);
    }

    /** @param leadingAlwaysPresent lets the cluster skip documents, which it cannot while a missing value might come first */
    ArrayNode toJson(boolean leadingAlwaysPresent) {
        ArrayNode sort = Json.array();
        for (Key key : keys) {
            FieldMapping field = key.field();
            ObjectNode options = Json.object().put("order", key.descending() ? "desc" : "asc");
            if (field != null) {
                putMissing(
                        options,
                        field.kind(),
                        key.descending(),
                        key.nullsFirst() && !(leadingAlwaysPresent && sort.isEmpty()));
                if (key.mirror()) {
                    options.put("mode", key.descending() ? "min" : "max");
                }
                if (mayBeUnmapped) {
                    options.put(
                            "unmapped_type",
                            field.kind() == ValueKind.TEXT || field.kind() == ValueKind.KEYWORD
                                    ? "keyword"
                                    : field.kind().name().toLowerCase(Locale.ROOT));
                }
            }
            sort.add(Json.object(field == null ? "_score" : name(field), options));
        }
        return sort.add("_doc");
    }

    private static void putMissing(ObjectNode options, ValueKind kind, boolean descending, boolean first) {
        boolean least = first != descending;
        switch (kind) {
            case DATE -> options.put("missing", least ? YEAR_ZERO : END_OF_9999);
            case DATE_NANOS -> options.put("missing", least ? 0 : Long.MAX_VALUE);
            default -> options.put("missing", first ? "_first" : "_last");
        }
    }

    private static String name(FieldMapping field) {
        return Objects.requireNonNull(field.indexed()).field();
    }

    long documentNumber(Hit hit) {
        return documentNumber(hit.sort());
    }

    long documentNumber(List<@Nullable Object> values) {
        return ((Number) Objects.requireNonNull(values.get(keys.size()))).longValue();
    }

    /** Whether the cluster has appended a unique key of its own, as Elasticsearch does under a point in time. */
    boolean isUnique(List<@Nullable Object> values) {
        return values.size() > keys.size() + 1;
    }

    /**
     * Whether a page can start right after a hit. Sorted by {@code _doc} first, Elasticsearch before 7.16 skips the other
     * shards' documents with the same number (LUCENE-10020).
     */
    boolean canContinueAfter(List<@Nullable Object> values) {
        return isUnique(values) && !keys.isEmpty();
    }

    /** Whether two hits have the same keys and document number. */
    boolean tie(List<@Nullable Object> left, List<@Nullable Object> right) {
        return left.subList(0, keys.size() + 1).equals(right.subList(0, keys.size() + 1));
    }

    /** The place of a hit's shard among those of the snapshot, from a {@linkplain #isUnique unique} key. */
    int shardNumber(List<@Nullable Object> values) {
        return (int) (((Number) Objects.requireNonNull(values.get(keys.size() + 1))).longValue() >> Integer.SIZE);
    }

    /** The {@code search_after} that gives the hits with the same keys as {@code values}, from a document number on. */
    List<@Nullable Object> from(List<@Nullable Object> values, long documentNumber) {
        List<@Nullable Object> after = new ArrayList<>(values.subList(0, keys.size()));
        after.add(documentNumber - 1);
        if (isUnique(values)) {
            after.add(Long.MAX_VALUE);
        }
        return after;
    }

    static ArrayNode toJson(List<@Nullable Object> values) {
        ArrayNode array = Json.array();
        for (Object value : values) {
            if (value instanceof Long whole) {
                array.add(whole);
            } else if (value instanceof BigInteger unsigned) {
                array.add(unsigned);
            } else if (value instanceof Double real) {
                array.add(real);
            } else {
                array.add(value == null ? null : value.toString());
            }
        }
        return array;
    }
}
