package dev.crossq.ccs.schema;

import org.jspecify.annotations.Nullable;

/**
 * What queries, sorts and aggregations see of a field.
 *
 * @param field the name to use in a request: the field's own, or its keyword multi-field's
 * @param searchable whether term, range and exists queries work on it
 * @param docValues whether it can be sorted and aggregated
 * @param longest values of up to this many characters are sure to be indexed: {@code ignore_above},
 *     {@link #UNLIMITED}, or 0 if there may be a limit that is not known
 * @param presence a field for which {@code exists} also finds the longer values, if there is one
 * @param listsIgnored whether Elasticsearch would have named the field in the {@code _ignored} of each document with a longer value
 * @param mayBeLate whether documents may have been stored before it was mapped, so that their values were never indexed
 * @param queryValues what the cluster does to a value in a query before comparing it
 * @param form what kind of structure answers for it
 */
public record IndexedValues(
        String field,
        boolean searchable,
        boolean docValues,
        int longest,
        @Nullable String presence,
        boolean listsIgnored,
        boolean mayBeLate,
        QueryValues queryValues,
        Form form) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** Whether the usual normalizers, which fold case and accents, leave a text as it is. */
    public static boolean suitsUsualNormalizers(String text) {
        return text.chars().allMatch(c -> c < 128 && (c < 'A' || c > 'Z'));
    }

    /** As it is taken to be by a user who trusts the index: with every value in it. */
    public IndexedValues trusted() {
        return new IndexedValues(field, searchable, docValues, UNLIMITED, null, listsIgnored, false, queryValues, form);
    }

    public enum Form {
        ORDINARY,
        /** A runtime field, whose doc values keep a document's repeats whatever its type. */
        COMPUTED,
        /** OpenSearch's {@code wildcard}. It finds texts and patterns, but has no ranges and mistakes the empty text. */
        TRIGRAMS
    }

    public enum QueryValues {
        UNCHANGED,
        /** A keyword with a normalizer. */
        NORMALIZED,
        /** A keyword whose mapping cannot be seen. */
        MAYBE_NORMALIZED,
        /** {@code half_float} and {@code scaled_float}. */
        ROUNDED
    }
}
