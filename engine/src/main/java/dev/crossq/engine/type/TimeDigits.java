package dev.crossq.engine.type;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;

/** The digits of a date or time, written without the strings and builders that would be most of an export's garbage. */
final class TimeDigits {
    /** The longest is {@code -999999999-12-31T23:59:59.999999999+18:00:00}. */
    final char[] characters = new char[44];

    int length;

    TimeDigits date(LocalDate date) {
        int year = date.getYear();
        return year < 0 || year > 9999
                ? text(date.toString())
                : pair(year / 100)
                        .pair(year % 100)
                        .add('-')
                        .pair(date.getMonthValue())
                        .add('-')
                        .pair(date.getDayOfMonth());
    }

    /** The fraction has as many digits as it needs. */
    TimeDigits time(LocalTime time) {
        pair(time.getHour()).add(':').pair(time.getMinute()).add(':').pair(time.getSecond());
        int rest = time.get(ChronoField.NANO_OF_SECOND);
        if (rest != 0) {
            add('.');
        }
        for (; rest != 0; rest = rest % 100_000_000 * 10) {
            add((char) ('0' + rest / 100_000_000));
        }
        return this;
    }

    TimeDigits text(String text) {
        text.getChars(0, text.length(), characters, length);
        length += text.length();
        return this;
    }

    TimeDigits add(char character) {
        characters[length++] = character;
        return this;
    }

    private TimeDigits pair(int number) {
        return add((char) ('0' + number / 10)).add((char) ('0' + number % 10));
    }

    @Override
    public String toString() {
        return new String(characters, 0, length);
    }
}
