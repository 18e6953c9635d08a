package dev.crossq.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crossq.engine.SourceOptions;
import dev.crossq.engine.type.Conversions;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeRangeTest {
    /** It is 01:10 in Paris. */
    private static TimeRange range(String since, String until) {
        return TimeRange.of(
                new SourceOptions(null, since, until, "@timestamp", null),
                new Conversions(ZoneId.of("Europe/Paris"), Instant.parse("2026-03-02T00:10:00Z")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1h                         | 2026-03-01T23:10:00Z
            1h30m                      | 2026-03-01T22:40:00Z
            2 days ago                 | 2026-02-28T00:10:00Z
            now-15m                    | 2026-03-01T23:55:00Z
            now-1d/d                   | 2026-02-28T23:00:00Z
            Yesterday                  | 2026-02-28T23:00:00Z
            00:30                      | 2026-03-01T23:30:00Z
            14:30                      | 2026-03-01T13:30:00Z
            2026-01-31                 | 2026-01-30T23:00:00Z
            2026-01-31T12:00:00Z       | 2026-01-31T12:00:00Z
            Jan 5, 2026 @ 21:44:48.595 | 2026-01-05T20:44:48.595Z
            1767225600                 | 2026-01-01T00:00:00Z
            """)
    void aStartIsReadAsPeopleWriteIt(String since, Instant start) {
        assertThat(range(since, null).start()).isEqualTo(start);
    }

    @Test
    void aTimeOfDayEndsTheRangeSoonAfterItsStart() {
        assertThat(range("23:30", "00:30").end()).isEqualTo("2026-03-01T23:30:00Z");
        assertThat(range("01:00", "02:00").end()).isEqualTo("2026-03-02T01:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"30", "soon", "1M", "25:00", "Feb 30, 2026 @ 10:00", "01/02/2026"})
    void whatIsDoubtfulIsRefused(String since) {
        assertThatThrownBy(() -> range(since, null)).hasMessageContaining("is not a time");
    }

    @Test
    void anEmptyRangeIsRefused() {
        assertThatThrownBy(() -> range("1h", "2h")).hasMessageContaining("is not before");
    }
}
