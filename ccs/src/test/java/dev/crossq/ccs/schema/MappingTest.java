package dev.crossq.ccs.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Flavor;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.schema.IndexedValues.QueryValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MappingTest {
    private static final String TEXT =
            "{'properties': {'s': {'type': 'text', 'fields': {'keyword': {'type': 'keyword', 'ignore_above': 256}}}}}";

    @Test
    void textIsQueriedThroughAKeywordThatRepeatsIt() throws IOException {
        assertThat(mapping(TEXT).field("s").indexed())
                .isEqualTo(new IndexedValues(
                        "s.keyword",
                        true,
                        true,
                        256,
                        "s",
                        true,
                        true,
                        QueryValues.UNCHANGED,
                        IndexedValues.Form.ORDINARY));
        assertThat(mapping(TEXT).fields()).containsOnlyKeys("s");
        assertThat(mapping(TEXT.replace("'ignore_above': 256", "'normalizer': 'lowercase'"))
                        .field("s")
                        .indexed())
                .isNull();
    }

    @Test
    void pathsBelowObjects() throws IOException {
        Mapping mapping = mapping(
                "{'properties': {'n': {'type': 'nested', 'properties': {'o': {'enabled': false}, 'a.b': {'type': 'long'}}}}}");
        assertThat(mapping.field("n.o.x.y").kind()).isEqualTo(ValueKind.JSON);
        assertThat(mapping.field("n.a.b").nestedPaths()).containsExactly("n");
        assertThat(mapping.field("n").children()).containsOnlyKeys("a", "o");
        assertThat(mapping.field("n.x")).isNull();
    }

    @Test
    void whatTheSourceLeavesOutComesFromElsewhere() throws IOException {
        Mapping mapping = mapping("""
                {'_source': {'excludes': ['o', 't*']}, 'runtime': {'r': {'type': 'long'}},
                 'properties': {'o': {'properties': {'k': {'type': 'keyword'}}}, 'text': {'type': 'text'}, 'other': {'type': 'text'}, 'c': {'type': 'constant_keyword'}}}""");
        assertThat(Stream.of("o.k", "text", "other", "r", "c")
                        .map(path -> mapping.field(path).storage().origin().name()))
                .containsExactly("DOC_VALUES", "NOWHERE", "SOURCE", "FIELDS", "DOC_VALUES");
    }

    @Test
    void aDerivedFieldIsComputedByItsClusterAndTypedByItsTwin() throws IOException {
        Mapping remote = FieldCapabilities.mappings(json(
                        "{'indices': ['a'], 'fields': {'d': {'derived': {'type': 'derived', 'aggregatable': true}}}}"))
                .get("a");
        assertThat(remote.field("d").storage().origin()).isEqualTo(Storage.Origin.FIELDS);
        assertThat(remote.field("d").indexed()).isNull();
        Mapping twin = mapping("{'derived': {'d': {'type': 'long'}}}");
        List<String> disagreements = new ArrayList<>();
        assertThat(remote.completedFrom(twin, disagreements::add).field("d")).isEqualTo(twin.field("d"));
        assertThat(disagreements).isEmpty();
    }

    @Test
    void aTimeSeriesCounterIsNotAggregatedByItsCluster() throws IOException {
        String counter = "{'type': 'long', 'searchable': true, 'aggregatable': true, 'time_series_metric': 'counter'}";
        Mapping remote = FieldCapabilities.mappings(
                        json("{'indices': ['a'], 'fields': {'c': {'long': " + counter + "}}}"))
                .get("a");
        assertThat(List.of(remote, mapping("{'properties': {'c': " + counter + "}}")))
                .noneMatch(mapping -> mapping.field("c").indexed().docValues());
    }

    @Test
    void anIndexWideLimitAppliesToItsKeywords() throws IOException {
        Mapping mapping = Mapping.of(
                json("{'properties': {'k': {'type': 'keyword'}}}"),
                json("{'mapping': {'ignore_above': '8191'}}"),
                Flavor.ELASTICSEARCH);
        assertThat(mapping.field("k").indexed().longest()).isEqualTo(8191);
    }

    @Test
    void capabilitiesAreSharedAndCompletedFromATwin() throws IOException {
        Map<String, Mapping> remote = FieldCapabilities.mappings(json("""
                {'indices': ['a', 'b', 'c'], 'fields': {
                  '_id': {'_id': {'type': '_id'}}, 's': {'text': {'type': 'text', 'searchable': true}},
                  's.keyword': {'keyword': {'type': 'keyword', 'searchable': true, 'aggregatable': true, 'indices': ['a', 'b']},
                                'unmapped': {'type': 'unmapped', 'indices': ['c']}}}}"""));
        assertThat(remote.get("a")).isSameAs(remote.get("b"));
        assertThat(remote.get("a").fields()).containsOnlyKeys("s");
        assertThat(remote.get("a").field("s").indexed())
                .isEqualTo(new IndexedValues(
                        "s.keyword",
                        true,
                        true,
                        0,
                        "s",
                        true,
                        true,
                        QueryValues.MAYBE_NORMALIZED,
                        IndexedValues.Form.ORDINARY));
        List<String> disagreements = new ArrayList<>();
        assertThat(remote.get("a")
                        .completedFrom(mapping(TEXT), disagreements::add)
                        .field("s"))
                .isEqualTo(mapping(TEXT).field("s"));
        assertThat(remote.get("c")
                        .completedFrom(mapping(TEXT), disagreements::add)
                        .field("s")
                        .indexed())
                .isNull();
        assertThat(disagreements).isEmpty();
    }

    private static Mapping mapping(String text) throws IOException {
        return Mapping.of(json(text), Json.object(), Flavor.ELASTICSEARCH);
    }

    private static JsonNode json(String text) throws IOException {
        return Json.parse(text.replace('\'', '"'));
    }
}
