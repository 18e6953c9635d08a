package dev.crossq.cli.shell.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '~', textBlock = """
            source=logs                        ! WHOLE
            source=logs | wehre a = 1          ! WHOLE
            source=logs |                      ! UNFINISHED
            source=logs | where a = 1 and      ! UNFINISHED
            source=logs | where a in (1,       ! UNFINISHED
            source=logs | where a = 'x;        ! OPEN_QUOTE
            SELECT 1 + 1, now()                ! WHOLE
            SELECT host, count(*)              ! UNFINISHED
            SELECT * FROM logs                 ! WHOLE
            SELECT * FROM logs GROUP BY        ! UNFINISHED
            """)
    void knowsWhetherMoreIsComing(String text, Entry.State state) {
        assertThat(new Entry(text, null).state()).isEqualTo(state);
    }

    @Test
    void aPasteIsCutWhereAPersonWouldCutIt() {
        List<String> parts = List.of(
                "source=a\n  | where x in [\nsource=b | fields x ]\n| head",
                "\\x",
                "SELECT 1 UNION\nSELECT 2",
                "source=c | eval s = '\n\\q\n'",
                "help stats");
        assertThat(new Entry(String.join("\n", parts), null).parts()).isEqualTo(parts);
        assertThat(new Entry("select 1; select 2;", null).parts()).containsExactly("select 1", "select 2");
    }

    @Test
    void secretsAreKeptOutOfHistory() {
        assertThat(List.of(
                        "\\c https://bob:pw@host",
                        "\\c bob:pw@host:9200",
                        "\\set password x",
                        "\\param api_key x",
                        "source='https://b/x.parquet?X-Amz-Signature=1'"))
                .allMatch(DiscreetHistory::holdsSecret);
        assertThat(List.of("\\c prod", "source=logs | where message = 'wrong password' and user = 'a@b.c'"))
                .noneMatch(DiscreetHistory::holdsSecret);
    }
}
