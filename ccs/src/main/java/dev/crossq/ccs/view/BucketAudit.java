package dev.crossq.ccs.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.schema.IpAddresses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a grouping's buckets, page by page: their keys must strictly ascend, and their counts add up to the documents matched. */
public final class BucketAudit {
    /**
     * One key of the grouping.
     *
     * @param name its name in a composite key
     * @param address whether it is an IP address, which sorts by number
     */
    public record Key(String name, boolean descending, boolean address) {}

    private final List<Key> keys;
    private @Nullable JsonNode last;
    private long documents;

    /** With no keys, the order is not checked. */
    public BucketAudit(List<Key> keys) {
        this.keys = keys;
    }

    /** False if a key repeats or is out of order, as those of a field that a security plugin masks are. */
    public boolean accept(Iterable<JsonNode> buckets) {
        for (JsonNode bucket : buckets) {
            JsonNode key = bucket.path("key");
            if (last != null && !keys.isEmpty() && compare(last, key) >= 0) {
                return false;
            }
            last = key;
            documents += bucket.path("doc_count").asLong();
        }
        return true;
    }

    /** Counts documents that the response has in no ordered bucket, such as those with no key. */
    public void countApart(long more) {
        documents += more;
    }

    /** How many more documents the buckets hold than matched. Only arrays explain more, and nothing explains fewer. */
    public long surplus(long total) {
        return documents - total;
    }

    private int compare(JsonNode left, JsonNode right) {
        for (Key key : keys) {
            int order = left.isObject()
                    ? compare(left.path(key.name()), right.path(key.name()), key)
                    : compare(left, right, key);
            if (order != 0) {
                return key.descending() ? -order : order;
            }
        }
        return 0;
    }

    private static int compare(JsonNode a, JsonNode b, Key key) {
        if (a.isNull() || b.isNull()) {
            return Boolean.compare(!a.isNull(), !b.isNull());
        } else if (key.address()) {
            return IpAddresses.toNumber(a.asText()).compareTo(IpAddresses.toNumber(b.asText()));
        } else if (a.isTextual()) {
            return compareCodePoints(a.asText(), b.asText());
        }
        return a.isFloatingPointNumber() || b.isFloatingPointNumber()
                ? Double.compare(a.asDouble(), b.asDouble())
                : Long.compare(a.asLong(), b.asLong());
    }

    private static int compareCodePoints(String a, String b) {
        for (int i = 0; i < a.length() && i < b.length(); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }
}
