package dev.crossq.engine.function.time;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.type.Conversions;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RelativeTimeTest {
    /** A Thursday, at 12:20 in Berlin. */
    private static final Conversions BERLIN =
            new Conversions(ZoneId.of("Europe/Berlin"), Instant.parse("2026-05-14T10:20:30Z"));

    @ParameterizedTest
    @CsvSource({
        "now(), 2026-05-14T10:20:30Z",
        "-h, 2026-05-14T09:20:30Z",
        "now-30sec, 2026-05-14T10:20:00Z",
        "@m, 2026-05-14T10:20:00Z",
        "+1d@d, 2026-05-14T22:00:00Z",
        "@w, 2026-05-09T22:00:00Z",
        "@w4, 2026-05-13T22:00:00Z",
        "-1wk@w7, 2026-05-02T22:00:00Z",
        "-1month@mon-10h, 2026-03-31T12:00:00Z",
        "-1q@q, 2025-12-31T23:00:00Z",
        "@y, 2025-12-31T23:00:00Z",
        "86400.5, 1970-01-02T00:00:00.5Z",
        "12/31/2024:23:59:59, 2024-12-31T22:59:59Z",
        "2024-12-31T23:59:59Z, 2024-12-31T23:59:59Z"
    })
    void reads(String text, Instant expected) {
        assertEquals(expected, RelativeTime.parse(text, BERLIN));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "soon", "-7", "-1M", "@M", "-1fortnight", "@w8", "+999999999y", "99999999999999999999999"})
    void refuses(String text) {
        assertThrows(QueryException.class, () -> RelativeTime.parse(text, BERLIN));
    }
}
