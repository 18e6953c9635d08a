package dev.crossq.ccs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IsoTimesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "-", textBlock = """
            2026-01-05T21:44:48.5+01:00        | 2026-01-05T20:44:48.500Z | 2026-01-05 21:44:48.500 +01:00
            2026-01-05                         | 2026-01-05T00:00:00Z     | 2026-01-05 null null
            2026-01                            | 2026-01-01T00:00:00Z     | -
            2026-01-05T21                      | 2026-01-05T21:00:00Z     | -
            2026-01-05T21:44Europe/Paris       | 2026-01-05T20:44:00Z     | -
            2026/1/5 9:04 utc                  | -                        | 2026-01-05 09:04 UTC
            2026-01-05 21:44:48,1234567891     | -                        | 2026-01-05 21:44:48.123456789 null
            20260105214448                     | -                        | 2026-01-05 21:44:48 null
            9:30                               | -                        | null 09:30 null
            9:30 am                            | -                        | -
            2026-02-30                         | -                        | -
            2026-01-05T24:00                   | -                        | -
            1746093900000                      | -                        | -
            ''                                 | -                        | -
            """)
    void aClusterAndAPersonSpellTimesDifferently(String text, @Nullable Instant strict, @Nullable String lenient) {
        assertThat(IsoTimes.strict(text.toCharArray(), 0, text.length())).isEqualTo(strict);
        IsoTimes.Parts parts = IsoTimes.lenient(text);
        assertThat(parts == null ? null : parts.date() + " " + parts.time() + " " + parts.offset())
                .isEqualTo(lenient);
    }
}
