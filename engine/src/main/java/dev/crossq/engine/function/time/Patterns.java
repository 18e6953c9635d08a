package dev.crossq.engine.function.time;

import java.util.Locale;

/** What the patterns of date_format, str_to_date and strftime share. Names are English in every locale. */
final class Patterns {
    private Patterns() {}

    /** A year of one or two digits lies between 1970 and 2069. */
    static long fullYear(long year) {
        return year < 70 ? year + 2000 : year < 100 ? year + 1900 : year;
    }

    /** The name of a month or a weekday. */
    static String name(Enum<?> value) {
        return value.name().charAt(0) + value.name().substring(1).toLowerCase(Locale.ROOT);
    }

    static String shortName(Enum<?> value) {
        return name(value).substring(0, 3);
    }

    static String padded(long number, int width, char filler) {
        String digits = Long.toString(number);
        return number < 0 || digits.length() >= width
                ? digits
                : String.valueOf(filler).repeat(width - digits.length()) + digits;
    }

    static String padded(long number, int width) {
        return padded(number, width, '0');
    }
}
