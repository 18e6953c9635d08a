package dev.crossq.tests.fault;

import static dev.crossq.tests.harness.TestCluster.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Index;
import dev.crossq.tests.harness.Options;
import dev.crossq.tests.harness.Relay;
import dev.crossq.tests.harness.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No one response is trusted: when one is wrong behind an HTTP 200, the answer is still right, or an error. */
class AuditTest {
    private static final Options PAGED = new Options().pageSize(40);

    /** They have enough shards for crossq to ask which indices match. */
    @BeforeAll
    static void load() {
        for (int day = 0; day < 3; day++) {
            new Index("audit_day-" + day)
                    .settings("{\"number_of_shards\": 11}")
                    .fields("{\"n\": \"long\", \"k\": \"keyword\"}")
                    .generate(20, "{\"n\": " + (day + 1) + "${i}, \"k\": \"k${i%4}\"}")
                    .load(MAIN);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fields n",
                "sort n | head 5",
                "stats count() by k",
                "stats count() by n, k",
                "stats sum(n) as s by k | sort - s | head 2",
                "sort n | dedup k",
                "eventstats max(n) as m by k | where n = m"
            })
    void aListThatLosesOrRepeatsItsFirstEntry(String stages) throws IOException {
        String query = "source=audit_day-* | " + stages;
        List<List<Object>> expected = MAIN.run(query, PAGED).rows();
        List<Consumer<ArrayNode>> faults = List.of(list -> list.remove(0), list -> list.insert(0, list.get(0)));
        for (Consumer<ArrayNode> fault : faults) {
            int spoilt = 0;
            AtomicInteger listsLeft = new AtomicInteger();
            try (Relay relay = Relay.of(MAIN, (request, pass) -> {
                        Relay.Reply reply = pass.apply(request);
                        JsonNode body = Json.parse(reply.text());
                        for (JsonNode list : Stream.concat(
                                        Stream.of(body.at("/hits/hits")), body.findValues("buckets").stream())
                                .toList()) {
                            if (list instanceof ArrayNode entries
                                    && !entries.isEmpty()
                                    && listsLeft.decrementAndGet() == 0) {
                                fault.accept(entries);
                            }
                        }
                        return new Relay.Reply(reply.status(), Json.text(body));
                    });
                    Session session = new Session(SessionSettings.of(relay.endpoint()))) {
                do {
                    listsLeft.set(++spoilt);
                    try {
                        assertThat(Answer.of(session, query, PAGED).rows())
                                .as("fault %d in list %d", faults.indexOf(fault), spoilt)
                                .containsExactlyInAnyOrderElementsOf(expected);
                    } catch (QueryException e) {
                        assertThat(e.kind()).as(e.getMessage()).isEqualTo(QueryException.Kind.FAILED);
                    }
                } while (listsLeft.get() <= 0);
            }
            assertThat(spoilt).isGreaterThan(1);
        }
    }

    /** The index that joins the alias, or takes the other's place, has fractions where the other has whole numbers. */
    @ParameterizedTest
    @CsvSource({"MAIN, false", "MAIN, true", "ES8, false", "ES8, true"})
    void anAliasThatChangesAfterItsMappingWasRead(TestCluster cluster, boolean swapped) throws IOException {
        new Index("audit_whole")
                .fields("{\"x\": \"long\"}")
                .generate(30, "{\"x\": 2}")
                .load(cluster);
        new Index("audit_halves")
                .fields("{\"x\": \"double\"}")
                .generate(30, "{\"x\": 0.5}")
                .load(cluster);
        String alias = "audit_alias-" + ProcessHandle.current().pid();
        Admin admin = cluster.admin();
        AtomicBoolean pending = new AtomicBoolean();
        try (Relay relay = Relay.of(cluster, (request, pass) -> {
                    Relay.Reply reply = pass.apply(request);
                    if (pending.getAndSet(false)) {
                        admin.send("PUT", "/audit_halves/_alias/" + alias, null);
                        if (swapped) {
                            admin.send("DELETE", "/audit_whole/_alias/" + alias, null);
                        }
                    }
                    return reply;
                });
                Session session = new Session(SessionSettings.of(relay.endpoint()))) {
            for (String stages : List.of(
                    "fields x",
                    "sort x | head 1",
                    "stats min(x)",
                    "stats count() by x",
                    "where x < 1 | stats count()",
                    "where x > 0 | stats count()",
                    "eventstats min(x) as least | where x = least")) {
                admin.call("DELETE", "/audit_halves/_alias/" + alias, null);
                admin.send("PUT", "/audit_whole/_alias/" + alias, null);
                String query = "source=" + alias + " | " + stages;
                String before = cluster.run(query, PAGED).rows().toString();
                pending.set(true);
                String during = Answer.of(session, query, PAGED).rows().toString();
                assertThat(during)
                        .as(stages)
                        .isIn(before, cluster.run(query, PAGED).rows().toString());
            }
        } finally {
            admin.call("DELETE", "/audit_*/_alias/" + alias, null);
        }
    }
}
