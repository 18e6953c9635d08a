package dev.crossq.tests.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.Relay;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * While an index is written to, a statement gives the answer that it gives at rest in one of the states that the index
 * had meanwhile. {@code -Dproperty.runs} sets the runs under the steady writer, {@code -Dproperty.writes} the writes that
 * are tried after each request (8 is all), and {@code -Dproperty.on} the cluster that holds the index.
 */
class OneStateTest {
    /** Between them they take every shortcut that reads a source twice. {@code @} stands for the indices' prefix. */
    private static final List<String> STATEMENTS = """
            source=@live | stats max(seq), latest(seq, t) by host
            source=@live | stats count(), earliest(n, t), min(t) by q
            source=@live | stats count(), first(n) by host
            source=@live | sort seq | stats last(n), max(n) by host
            source=@live | where state = 'open' | sort n | dedup q
            source=@* | sort - n | dedup 2 host
            SELECT * FROM (SELECT seq, n, ROW_NUMBER() OVER (PARTITION BY q ORDER BY n DESC) r FROM @live) t WHERE r = 1 ORDER BY seq
            source=@live | where state = 'open' | eventstats max(n) as m, count() as c by host | sort seq
            source=@live | eventstats max(n) as m by q | where n = m | sort seq
            SELECT seq, n * 1000 / SUM(n) OVER () FROM @live WHERE state = 'open' ORDER BY seq
            source=@live | eval x = n * 2 | sort - x | head 2
            source=@* | eval x = 1 - n | sort - x | head 2
            SELECT host, q, COUNT(*), SUM(n) FROM @live GROUP BY ROLLUP (host, q) ORDER BY 1, 2
            source=@live | bin n bins=4 | stats count() by n
            SELECT seq, n FROM @live WHERE n = (SELECT MAX(n) FROM @live)
            source=@live | where n in [source=@live | stats min(n) as least by q | fields least] | sort seq
            source=@live | where not host in [source=@live | stats count() by host | fields host] or seq = 8002 | fields seq
            source=@live | join left=l right=r on l.n = r.m [source=@live | stats max(n) as m by q | fields m] | sort seq
            SELECT COUNT(*), SUM(a.n), SUM(b.n) FROM @live a JOIN @live b ON a.seq = b.seq WHERE b.state = 'open'
            source=@live | stats sum(n) | append [source=@live | stats sum(n)]
            source=@live | stats count() as c by host | appendpipe [stats sum(c) as c]
            source=@live | where state = 'open' | sort seq | fields n | addcoltotals
            source=@live | chart limit=2 max(n) over q by host
            source=@live | timechart timefield=t span=1h limit=2 max(n) by host
            source=@live | stats count(), sum(n) by note
            source=@live | where note != 'a' | sort note | fields note, n
            source=@* | stats dc(host), percentile(n, 100), median(n), count(), stddev_pop(n) by q
            source=@live | stats sum(n) as s by seq | sort - s | head 3
            source=@live | stats max(n) as m by n, host | stats count(), sum(m)
            source=@live | sort n | fields seq, n
            source=@* | where n < 0 or n > 1000 | fields seq, n, host | streamstats count() as c | stats max(c), sum(n)
            source=@* | rex field=host '(?<letter>^.)' | stats count(), sum(n) by letter
            """.lines().toList();

    private static final TestCluster HOLDER = TestCluster.named(System.getProperty("property.on", "main"));
    private static final TestCluster ENTRY = HOLDER.isOpenSearch() ? TestCluster.MAIN : HOLDER;

    private static final Map<String, List<List<String>>> AT_REST = new HashMap<>();
    private static BusyIndex index;

    private final List<String> mismatches = new ArrayList<>();

    @BeforeAll
    static void answerInEachState() {
        index = new BusyIndex(HOLDER.admin());
        for (int state = 0; state < BusyIndex.STATES; state++) {
            for (String statement : STATEMENTS) {
                AT_REST.computeIfAbsent(statement, key -> new ArrayList<>()).add(answer(ENTRY.session(), statement));
            }
            index.write();
        }
    }

    @AfterAll
    static void delete() {
        if (index != null) {
            index.close();
        }
    }

    @Test
    void oneWriteAfterAnyRequest() throws IOException {
        tryEachRequest(STATEMENTS, true);
    }

    /** A statement that then finds an index changed must start again. */
    @Test
    void oneWriteWherePointsInTimeAreRefused() throws IOException {
        tryEachRequest(
                STATEMENTS.stream()
                        .filter(statement -> statement.matches(".*'open'.*(eventstats|dedup).*|.*(MAX\\(n|left=l).*"))
                        .toList(),
                false);
    }

    private void tryEachRequest(List<String> statements, boolean hasPointsInTime) throws IOException {
        AtomicInteger untilWrite = new AtomicInteger();
        int trials = 0;
        try (Relay relay = Relay.of(ENTRY, (request, pass) -> {
                    Relay.Reply reply = hasPointsInTime || !request.matches("POST \\S*/(_pit|point_in_time)\\?.*")
                            ? pass.apply(request)
                            : new Relay.Reply(403, "{}");
                    if (!request.startsWith("DELETE") && untilWrite.decrementAndGet() == 0) {
                        index.write();
                    }
                    return reply;
                });
                Session session = new Session(SessionSettings.of(relay.endpoint()))) {
            for (String statement : statements) {
                boolean more = true;
                for (int request = 1; more; request++) {
                    more = false;
                    for (int i = 0; i < Integer.getInteger("property.writes", 4); i++, trials++) {
                        untilWrite.set(request);
                        check(session, statement, "a write after request " + request, 0);
                        more |= untilWrite.get() < 0;
                    }
                }
            }
        }
        System.out.println(mismatches.size() + " of " + trials + " answers are of no one state");
        assertThat(mismatches).isEmpty();
    }

    @Test
    void aWriterThatNeverStops() {
        int runs = Integer.getInteger("property.runs", STATEMENTS.size());
        int before = index.writes();
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(
                () -> {
                    while (!done.get()) {
                        index.write();
                    }
                },
                task -> new Thread(task).start());
        try {
            for (int run = 0; run < runs; run++) {
                check(ENTRY.session(), STATEMENTS.get(run % STATEMENTS.size()), "run " + run, 1);
            }
        } finally {
            done.set(true);
            writer.join();
        }
        System.out.println(mismatches.size() + " of " + runs + " answers are of no one state, under "
                + (index.writes() - before) + " writes");
        assertThat(index.writes()).isGreaterThan(before + 1);
        assertThat(mismatches).isEmpty();
    }

    /** @param underWay how many writes may be visible although they are not yet counted */
    private void check(Session session, String statement, String when, int underWay) {
        int first = index.writes();
        List<String> actual;
        try {
            actual = answer(session, statement);
        } catch (QueryException e) {
            actual = List.of(e.getMessage());
        }
        List<List<String>> states = AT_REST.get(statement);
        assertThat(Set.copyOf(states))
                .as("answers that the writes change: " + statement)
                .hasSizeGreaterThan(1);
        for (int writes = first; writes <= index.writes() + underWay; writes++) {
            if (states.get(writes % BusyIndex.STATES).equals(actual)) {
                return;
            }
        }
        int state = first % BusyIndex.STATES;
        mismatches.add("\n%s\n  %s, from state %d: %s"
                .formatted(statement, when, state, Oracle.difference(states.get(state), actual)));
        System.out.println(mismatches.get(mismatches.size() - 1));
    }

    /** Reading all rows, or a group for each, takes three pages. */
    private static List<String> answer(Session session, String statement) {
        String prefix = (HOLDER == ENTRY ? "" : HOLDER.alias() + ":") + index.prefix();
        return Answer.of(session, statement.replace("@", prefix), new Options().pageSize(800)).rows().stream()
                .map(SameAnswerTest::text)
                .toList();
    }
}
