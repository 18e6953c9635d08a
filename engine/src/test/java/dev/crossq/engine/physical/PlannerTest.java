package dev.crossq.engine.physical;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.plan.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
    private static final String FIELDS =
            "'t': {'type': 'date'}, 'host': {'type': 'keyword'}, 'n': {'type': 'long'}, 'message': {'type': 'text'},"
                    + " 'path': {'type': 'keyword', 'ignore_above': 256}";

    private final Unconnected cluster = new Unconnected()
            .with("logs", "{" + FIELDS + "}")
            .with("users", "{'host': {'type': 'keyword'}, 'team': {'type': 'keyword'}}")
            .with("day1", "{" + FIELDS + ", 'code': {'type': 'integer'}, 'one': {'type': 'long'}}")
            .with("day2", "{" + FIELDS + ", 'code': {'type': 'long'}, 'two': {'type': 'long'}}");

    /** The tree by the kinds of its stages, without those that only choose columns. A fetch shows as what it asks. */
    private static String shape(Stage stage) {
        if (stage instanceof Stage.Fetching fetching) {
            return fetching.fetch().verb();
        } else if (stage instanceof Stage.Streaming streaming
                && !streaming.steps().needsDatabase()) {
            return shape(streaming.input());
        }
        return stage.getClass().getSimpleName()
                + stage.inputs().stream().map(PlannerTest::shape).collect(Collectors.joining(" ", "(", ")"));
    }

    private static List<String> sources(Stage stage) {
        return stage.sources().stream().map(Target::name).toList();
    }

    private static Stage.Fetching firstFetch(Stage stage) {
        return stage instanceof Stage.Fetching fetching
                ? fetching
                : firstFetch(stage.inputs().get(0));
    }

    private static String request(Stage stage) {
        Stage.Fetching fetching = firstFetch(stage);
        return Json.text(fetching.fetch().request(fetching.columns(), StatementOptions.DEFAULTS))
                .replace('"', '\'');
    }

    private static Stage given(Stage probing, Object[]... answer) {
        return ((Stage.Probing) probing).then().apply(Rows.of(Arrays.asList(answer)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            source=logs | where n > 1 | sort - t | head 5; search; true; true
            source=logs | where abs(n) = 1; Streaming(search); true; true
            source=logs | where abs(n) = 1 | head 5; Limit(Streaming(search)); true; false
            source=logs | stats count() by host; aggregate; true; false
            source=logs | stats dc(host); Local(aggregate); false; false
            source=logs | where length(message) > 3 | stats avg(n) by host; Local(PartialAggregate(search)); false; false
            source=logs | where length(message) > 3 | streamstats count(); Local(Streaming(search)); false; false
            source=day* | sort - t | head 5; search; true; true
            source=day* | where code > 1 | fields code; Concat(search search); true; true
            source=day* | stats count() by code; Local(aggregate aggregate); false; false
            """)
    void eachStepRunsInOnePlace(String query, String shape, boolean streams, boolean resumes) {
        Stage stage = cluster.plan(query);
        assertThat(shape(stage)).isEqualTo(shape);
        assertThat(stage.streams()).isEqualTo(streams);
        assertThat(stage.resumes()).isEqualTo(resumes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source=logs | fields n | addcoltotals",
                "source=logs | bin n bins=4 | stats count() by n",
                "source=logs | head 3 | appendpipe [stats count()]",
                "source=logs | transpose",
                "source=logs | patterns message method=brain mode=aggregation",
                "source=logs | chart limit=2 avg(n) over host by path",
                "source=logs | graphlookup users start=host edge=team-->host maxDepth=3 as found",
                "source=logs | eventstats max(n) by host",
                "source=logs | join left=l right=u on l.host = u.host users",
                "SELECT * FROM logs WHERE n = (SELECT MAX(n) FROM logs)"
            })
    void whatNeedsRowsBecomesAStageAndIsExplainedWithoutThem(String query) {
        Stage stage = cluster.plan(query);
        assertThat(stage).isInstanceOf(Stage.TwoStep.class);
        assertThat(Explanation.of(stage, StatementOptions.DEFAULTS))
                .anyMatch(line -> line.startsWith("first, "))
                .contains("then");
    }

    @Test
    void aStageNamesEveryReadBeforeTheFirstStarts() {
        assertThat(sources(cluster.plan("source=logs | stats count() by host"))).containsExactly("logs");
        assertThat(sources(cluster.plan("source=logs | fields n | addcoltotals")))
                .containsExactly("logs");
        assertThat(sources(cluster.plan("source=logs | where host in [source=users | fields host]")))
                .containsExactlyInAnyOrder("logs", "users");
        assertThat(sources(cluster.plan("source=logs | join left=l right=u on l.host = u.host users")))
                .containsExactlyInAnyOrder("logs", "users");
        assertThat(sources(cluster.plan("source=logs | eventstats max(n) by host")))
                .containsExactly("logs", "logs");
        assertThat(sources(cluster.plan("source=logs | bin n bins=4"))).containsExactly("logs", "logs");
        assertThat(sources(cluster.plan("SELECT host, COUNT(*) FROM logs GROUP BY ROLLUP (host)")))
                .containsExactly("logs", "logs");
    }

    @Test
    void aProbesAnswerIsWrittenIntoTheRequestAfterIt() {
        Stage probing = cluster.plan("SELECT host FROM logs WHERE n = (SELECT MAX(n) FROM logs)");
        assertThat(shape(probing)).contains("aggregate");
        assertThat(request(given(probing, new Object[] {42L}))).contains("'query':{'term':{'n':42}}");
        assertThat(request(given(probing, new Object[] {7L}))).as("run again").contains("'query':{'term':{'n':7}}");
    }

    @Test
    void aProbeThatFindsNothingOfUseLeavesThePlainPlan() {
        Stage probing = cluster.plan("source=logs | sort - t | dedup host");
        assertThat(shape(probing)).isEqualTo("Probing(rank)");
        assertThat(request(given(probing, new Object[] {"a"}))).contains("'ids':{'values':['a']}");
        assertThat(request(given(probing, new Object[1]))).doesNotContain("'ids'");
    }

    @Test
    void oneKeyIsGroupedWithoutACompositeAggregation() {
        assertThat(request(cluster.plan("source=logs | stats count() by host")))
                .contains("'terms'")
                .doesNotContain("composite");
        assertThat(request(cluster.plan("source=logs | stats count() by span(t, 1h)")))
                .contains("'date_histogram'")
                .doesNotContain("composite");
        assertThat(request(cluster.plan("source=logs | stats count() by span(t, 1s)")))
                .contains("composite");
        assertThat(request(cluster.plan("source=logs | stats count() by host, n")))
                .contains("composite");
    }

    @Test
    void onlyWhatAHiddenValueCouldUpsetIsGuarded() {
        assertThat(firstFetch(cluster.plan("source=logs | where path = '/a' | fields n"))
                        .fetch()
                        .assumptions())
                .isEmpty();
        Stage like = cluster.plan("source=logs | where n > 1 and like(path, '/a%') | fields n");
        assertThat(firstFetch(like).fetch().assumptions())
                .anyMatch(guard -> guard.matches(".*path.*ignore_above.*--trust-index.*"));
        assertThat(request(like)).contains("'query':{'range':{'n':{'gt':1}}}", "'post_filter'");
    }
}
