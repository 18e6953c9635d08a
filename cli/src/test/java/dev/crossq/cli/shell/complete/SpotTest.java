package dev.crossq.cli.shell.complete;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpotTest {
    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '~', emptyValue = "", textBlock = """
            sou^                                               ! STATEMENT ! sou     ! ~~
            source=^                                           ! SOURCE    ! ~~      ! ~~
            source=logs, eu:logs-2^                            ! SOURCE    ! eu:logs-2 ! ~~
            describe eu:^                                      ! SOURCE    ! eu:     ! ~~
            select 1; source=logs | st^                        ! COMMAND   ! st      ! ~~
            source=logs sta^                                   ! FIELD     ! sta     ! source=logs
            source=logs | rename a as b | where 1-geo.c^       ! FIELD     ! geo.c   ! source=logs | rename a as b
            source=a | where x in [source=b | fields ^         ! FIELD     ! ~~      ! source=b
            source=a | where x in [source=b | fields x] and y^ ! FIELD     ! y       ! source=a
            source=logs | eval x = ^                           ! FIELD     ! ~~      ! source=logs
            source=logs | where source = ^                     ! VALUE     ! ~~      ! source=logs
            source=logs | where service in ('a', 'ch^          ! VALUE     ! 'ch     ! source=logs
            SELECT l.s^ FROM eu:logs l                         ! FIELD     ! l.s     ! SELECT * FROM eu:logs
            SELECT * FROM a JOIN eu:^                          ! SOURCE    ! eu:     ! ~~
            WITH w AS (SELECT 1) SELECT ^ FROM w               ! FIELD     ! ~~      ! WITH w AS (SELECT 1) SELECT * FROM w
            """)
    void followsTheStatement(String marked, Spot.Kind kind, String word, String input) {
        Spot spot = Spot.at(marked.replace("^", ""), marked.indexOf('^'), null);
        assertThat(List.of(
                        spot.kind(),
                        spot.word(),
                        spot.inputs().stream().map(Spot.Input::statement).collect(Collectors.joining())))
                .containsExactly(kind, word, input);
    }

    @Test
    void aValueKnowsItsFieldAndSources() {
        String text = "source=logs, eu:logs status=500 | where geo.city != ";
        Spot spot = Spot.at(text, text.length(), null);
        assertThat(spot.field()).isEqualTo("geo.city");
        assertThat(spot.inputs().get(0).source()).isEqualTo("source=logs, eu:logs");
    }

    @Test
    void anyPrefixHasASpotAndItsWordEndsAtTheCursor() {
        for (String text : List.of(
                "source=a, `b c` | join on x = 'y\\'' [ from z /* c */ | eval 😀 = {1} ] ; ) ] | top",
                "(SELECT \"a\".b FROM 'f.parquet' AS t -- c\nWHERE x NOT IN (,'a'))")) {
            for (int cursor = 0; cursor <= text.length(); cursor++) {
                assertThat(text.substring(0, cursor))
                        .endsWith(Spot.at(text, cursor, null).word())
                        .endsWith(
                                Spot.at(text.substring(0, cursor), cursor, null).word());
            }
        }
    }
}
