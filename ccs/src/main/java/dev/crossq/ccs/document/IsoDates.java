package dev.crossq.ccs.document;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Parses the clusters' default date format by hand, as a {@code DateTimeFormatter} would take most of an export's time. */
public final class IsoDates {
    private final char[] text;
    private final int end;
    private int at;
    private boolean malformed;

    private IsoDates(char[] text, int offset, int length) {
        this.text = text;
        this.at = offset;
        this.end = offset + length;
    }

    /** {@code yyyy[-MM[-dd[THH[:mm[:ss[.fraction]]][zone]]]]}, or null for anything else. */
    public static @Nullable Instant parse(char[] text, int offset, int length) {
        try {
            return new IsoDates(text, offset, length).instant();
        } catch (DateTimeException e) {
            return null;
        }
    }

    private @Nullable Instant instant() {
        int year = year();
        int month = skip('-') ? digits(2) : 1;
        int day = skip('-') ? digits(2) : 1;
        int hour = 0;
        int minute = 0;
        int second = 0;
        int nanos = 0;
        boolean timed = skip('T');
        if (timed && atDigit()) {
            hour = digits(2);
            minute = skip(':') ? digits(2) : 0;
            second = skip(':') ? digits(2) : 0;
            nanos = skip('.') || skip(',') ? fraction() : 0;
        }
        if (malformed || hour > 23 || minute > 59 || second > 59 || (at < end && !timed)) {
            return null;
        }
        long seconds = LocalDate.of(year, month, day).toEpochDay() * 86_400 + hour * 3600L + minute * 60L + second;
        if (at < end && !(at == end - 1 && text[at] == 'Z')) {
            seconds = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                    .atZone(ZoneId.of(new String(text, at, end - at)))
                    .toEpochSecond();
        }
        return Instant.ofEpochSecond(seconds, nanos);
    }

    /** Four digits, or a sign and more where a date follows. */
    private int year() {
        boolean negative = skip('-');
        boolean signed = negative || skip('+');
        int year = digits(4);
        int length = 4;
        for (; signed && length < 9 && atDigit(); length++) {
            year = year * 10 + digits(1);
        }
        malformed |= length > 4 && at == end;
        return negative ? -year : year;
    }

    private int fraction() {
        int nanos = 0;
        for (int i = 0; i < 9; i++) {
            nanos = nanos * 10 + (atDigit() ? text[at++] - '0' : 0);
        }
        return nanos;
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

    private boolean skip(char expected) {
        if (at < end && text[at] == expected) {
            at++;
            return true;
        }
        return false;
    }
}
