package dev.crossq.tests.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.Result;
import dev.crossq.engine.type.Scalar;
import dev.crossq.tests.harness.Answer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A comparison that accepts too much would silence every spec file. */
class TableTest {
    private static final Cells CELLS = new Cells(ZoneOffset.UTC);

    private static Answer answer(Object... values) {
        return new Answer(
                List.of(new Result.Column("v", Scalar.LONG)),
                Stream.of(values).map(Collections::singletonList).toList(),
                List.of(),
                List.of());
    }

    private static List<String> differences(String table, boolean ordered, Object... values) {
        return Table.parse(table.lines().toList()).differences(answer(values), CELLS, ordered);
    }

    @Test
    void whatIsWrittenIsReadBack() {
        Answer answer = answer(
                "a|b",
                "",
                "null",
                null,
                " x",
                "[x",
                "#",
                "\"",
                "a\nb",
                1.5,
                Double.NaN,
                7L,
                List.of("a|b", 1L),
                Map.of("k", 2.5),
                Instant.EPOCH);
        assertThat(Table.parse(Table.of(answer, CELLS).lines()).differences(answer, CELLS, true))
                .isEmpty();
    }

    @Test
    void missingAndExtraRowsAreBothShown() {
        assertThat(differences("v\n1\n2", false, 1L, 1L)).containsExactly("- 2", "+ 1");
    }

    @Test
    void orderCountsOnlyWhenAskedFor() {
        assertThat(differences("v\n1\n2", false, 2L, 1L)).isEmpty();
        assertThat(differences("v\n1\n2", true, 2L, 1L)).isNotEmpty();
    }

    @Test
    void aGivenTypeMustMatch() {
        assertThat(differences("v:double\n1", false, 1L)).containsExactly("- v:double", "+ v:long");
    }

    @Test
    void nearMissesAreMisses() {
        assertThat(CELLS.matches("null", "null")).isFalse();
        assertThat(CELLS.matches("9007199254740992", 9007199254740993L)).isFalse();
        assertThat(CELLS.matches("0.333", 1.0 / 3)).isFalse();
        assertThat(CELLS.matches("~0.333", 1.0 / 3)).isTrue();
        assertThat(CELLS.matches("[2, 1]", List.of(1L, 2L))).isFalse();
    }
}
