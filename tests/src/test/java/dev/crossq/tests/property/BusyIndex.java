package dev.crossq.tests.property;

import dev.crossq.dist.node.Admin;
import dev.crossq.tests.harness.Index;
import java.util.List;

/**
 * An index that goes round a few states, one write at a time, and two idle indices beside it. Each write moves an
 * extreme, a group's leader or a join key, so that an answer made of two states is the answer of neither.
 */
final class BusyIndex implements AutoCloseable {
    private static final String FIELDS = """
        {"seq": "long", "t": "date", "host": "keyword", "state": "keyword", "q": "keyword", "n": "long",
         "note": {"type": "keyword", "ignore_above": 8}}""";
    private static final String DOCUMENT = """
        {"seq": %1$d, "t": 170000%1$04d000, "host": "%2$s", "state": "%3$s", "q": "%4$s", "n": %5$d, "note": "%6$s"}""";

    /** A write with no document is a deletion. */
    private record Write(String id, String document) {}

    private static final Write APPEND =
            new Write("a", DOCUMENT.formatted(9001, "h0", "open", "q0", 9000, "over the limit"));
    private static final Write NEW_GROUP = new Write("b", DOCUMENT.formatted(9002, "new", "open", "q9", -5, "new"));
    private static final Write BEFORE_UPDATE = new Write("c", DOCUMENT.formatted(8001, "h1", "open", "q1", -1, "a"));
    private static final Write UPDATE = new Write("c", DOCUMENT.formatted(8001, "h2", "closed", "q1", 9500, "b"));
    private static final Write BEFORE_DELETION =
            new Write("d", DOCUMENT.formatted(8002, "lone", "open", "q2", 9900, "also too long"));
    /** The first half has an append, a new group, an update and a deletion, and the second half undoes them. */
    private static final List<Write> CYCLE = List.of(
            APPEND,
            NEW_GROUP,
            UPDATE,
            new Write("d", null),
            new Write("a", null),
            new Write("b", null),
            BEFORE_UPDATE,
            BEFORE_DELETION);

    static final int STATES = CYCLE.size();

    private final Admin admin;
    private final String prefix = "busy_" + ProcessHandle.current().pid() + "_";
    private volatile int writes;

    BusyIndex(Admin admin) {
        this.admin = admin;
        // Over 2,000 rows make it worth a join's while to ask for keys first.
        load("live", 0, 2_100, 1);
        load("old1", 3_000, 30, 2);
        load("old2", 4_000, 30, 1);
        send(BEFORE_UPDATE);
        send(BEFORE_DELETION);
    }

    private void load(String name, int first, int count, int shards) {
        new Index(prefix + name)
                .fields(FIELDS)
                .settings("{\"number_of_shards\": " + shards + ", \"translog.durability\": \"async\"}")
                .generate(
                        count,
                        i -> DOCUMENT.formatted(
                                first + i,
                                "h" + i % 3,
                                i % 100 == 7 ? "open" : "closed",
                                "q" + i % 3,
                                first + i * 11 % count,
                                "a"))
                .load(admin);
    }

    /** What stands before {@code live} for the index that is written to, and before {@code *} for all three. */
    String prefix() {
        return prefix;
    }

    /** How many writes searches can see. The state is that number modulo {@link #STATES}. */
    int writes() {
        return writes;
    }

    synchronized void write() {
        send(CYCLE.get(writes % STATES));
        writes += 1;
    }

    private void send(Write write) {
        admin.send(
                write.document() == null ? "DELETE" : "PUT",
                "/" + prefix + "live/_doc/" + write.id() + "?refresh=true",
                write.document());
    }

    @Override
    public void close() {
        List.of("live", "old1", "old2").forEach(name -> admin.call("DELETE", "/" + prefix + name, null));
    }
}
