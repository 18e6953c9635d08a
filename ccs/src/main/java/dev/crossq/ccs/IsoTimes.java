package dev.crossq.ccs;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads ISO dates and times: in documents, queries and files. It scans by hand, as a {@code DateTimeFormatter} or a
 * pattern would take most of an export's time.
 */
public final class IsoTimes {
    /** The parts that a text gives; it has a date, a time or both. */
    public record Parts(
            @Nullable LocalDate date,
            @Nullable LocalTime time,
            @Nullable ZoneId offset) {}

    /** {@code yyyyMMddHHmmss}. As epoch milliseconds, these would lie after the year 2500. */
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|2\\d)\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)");

    private static final Pattern OFFSET = Pattern.compile("UTC|GMT|[+-]\\d\\d(:?\\d\\d)?");

    private final char[] text;
    private final int end;

    /** Whether to read as people write, and not as a cluster's default format does. */
    private final boolean lenient;

    private int at;
    private boolean malformed;

    private IsoTimes(char[] text, int offset, int length, boolean lenient) {
        this.text = text;
        this.at = offset;
        this.end = offset + length;
        this.lenient = lenient;
    }

    /** {@code yyyy[-MM[-dd[THH[:mm[:ss[.fraction]]][zone]]]]}, in UTC if it has no zone; null for anything else. */
    public static @Nullable Instant strict(char[] text, int offset, int length) {
        Parts parts = new IsoTimes(text, offset, length, false).parts();
        if (parts == null || parts.date() == null) {
            return null;
        }
        LocalDateTime time = parts.date().atTime(Objects.requireNonNullElse(parts.time(), LocalTime.MIDNIGHT));
        return parts.offset() == null || ZoneOffset.UTC.equals(parts.offset())
                ? time.toInstant(ZoneOffset.UTC)
                : time.atZone(parts.offset()).toInstant();
    }

    /**
     * A whole date, a time to at least the minute, or both; null for anything else. Slashes may stand for the dashes and
     * spaces for the T, and leading zeros, or else all punctuation, may be left out.
     */
    public static @Nullable Parts lenient(String text) {
        String plain = text.strip().toUpperCase(Locale.ROOT);
        char[] spelt =
                (plain.length() == 14 ? COMPACT.matcher(plain).replaceFirst("$1-$2-$3 $4:$5:$6") : plain).toCharArray();
        return new IsoTimes(spelt, 0, spelt.length, true).parts();
    }

    private @Nullable Parts parts() {
        try {
            boolean dated = !lenient || !startsWithTime();
            LocalDate date = dated ? date() : null;
            if (malformed || at == end) {
                return malformed ? null : new Parts(date, null, null);
            } else if (dated ? !skip('T') && !(lenient && skip(' ')) : skip('T') && !atDigit()) {
                return null;
            }
            skipSpaces();
            LocalTime time = lenient || atDigit() ? time() : LocalTime.MIDNIGHT;
            skipSpaces();
            ZoneId zone = malformed ? null : zone();
            return malformed ? null : new Parts(date, time, zone);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private boolean startsWithTime() {
        return end > 2 && (text[0] == 'T' || text[1] == ':' || text[2] == ':');
    }

    private @Nullable LocalDate date() {
        int year = year();
        int month = skip('-') || (lenient && skip('/')) ? pair() : omitted(1);
        int day = skip('-') || (lenient && skip('/')) ? pair() : omitted(1);
        return malformed ? null : LocalDate.of(year, month, day);
    }

    /** Four digits, or a sign and more where a date follows. */
    private int year() {
        boolean negative = skip('-');
        boolean signed = negative || skip('+');
        int year = digits(4);
        int length = 4;
        for (; length < (lenient ? 6 : signed ? 9 : 4) && atDigit(); length++) {
            year = year * 10 + digits(1);
        }
        malformed |= length > 4 && at == end;
        return negative ? -year : year;
    }

    private LocalTime time() {
        int hour = pair();
        int minute = skip(':') ? pair() : omitted(0);
        boolean seconds = skip(':');
        int second = seconds ? pair() : 0;
        int nanos = (seconds || !lenient) && (skip('.') || skip(',')) ? fraction() : 0;
        return malformed ? LocalTime.MIDNIGHT : LocalTime.of(hour, minute, second, nanos);
    }

    private int fraction() {
        malformed |= lenient && !atDigit();
        int nanos = 0;
        for (int i = 0; i < 9; i++) {
            nanos = nanos * 10 + (atDigit() ? text[at++] - '0' : 0);
        }
        while (lenient && atDigit()) {
            at++;
        }
        return nanos;
    }

    private @Nullable ZoneId zone() {
        if (at == end) {
            return null;
        }
        if (at == end - 1 && text[at] == 'Z') {
            return ZoneOffset.UTC;
        }
        String name = new String(text, at, end - at);
        // Other names, such as IST, mean several things.
        malformed |= lenient && !OFFSET.matcher(name).matches();
        return malformed ? null : ZoneId.of(name);
    }

    /** Only a cluster's format may leave out a month, a day or a minute. */
    private int omitted(int value) {
        malformed |= lenient;
        return value;
    }

    private int pair() {
        int first = digits(1);
        return lenient && !atDigit() ? first : first * 10 + digits(1);
    }

    private int digits(int count) {
        int value = 0;
        for (int i = 0; i < count; i++) {
            if (!atDigit()) {
                malformed = true;
                return 1;
            }
            value = value * 10 + text[at++] - '0';
        }
        return value;
    }

    private boolean atDigit() {
        return at < end && text[at] >= '0' && text[at] <= '9';
    }

    private void skipSpaces() {
        while (lenient && at < end && text[at] == ' ') {
            at++;
        }
    }

    private boolean skip(char expected) {
        if (at < end && text[at] == expected) {
            at++;
            return true;
        }
        return false;
    }
}
