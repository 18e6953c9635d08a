package dev.crossq.engine.function.time;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A pattern of date_format, such as {@code %Y-%m-%d %H:%i}. */
final class MySqlPattern {
    private MySqlPattern() {}

    /** Spells out the two specifiers that stand for several. */
    static String expanded(String pattern) {
        return pattern.contains("%r") || pattern.contains("%T")
                ? rewrite(
                        pattern,
                        specifier -> specifier == 'r'
                                ? "%h:%i:%s %p"
                                : specifier == 'T' ? "%H:%i:%s" : "%" + (char) specifier)
                : pattern;
    }

    static String format(LocalDateTime time, String pattern) {
        return Objects.requireNonNull(rewrite(pattern, specifier -> text(time, (char) specifier)));
    }

    /** A time of day has no date: its numbers are zeros, and its names make the whole text null. */
    static @Nullable String format(LocalTime time, String pattern) {
        LocalDateTime onAnyDay = time.atDate(LocalDate.EPOCH);
        return uses(pattern, "abDjMUuVvWwXx")
                ? null
                : rewrite(pattern, specifier -> switch (specifier) {
                    case 'Y' -> "0000";
                    case 'y', 'm', 'd' -> "00";
                    case 'c', 'e' -> "0";
                    default -> text(onAnyDay, (char) specifier);
                });
    }

    static boolean showsSeconds(String pattern) {
        return uses(pattern, "fsSrT");
    }

    /** The same pattern for DuckDB's strftime; null if it has no such specifiers. */
    static @Nullable String forDuckDb(String pattern) {
        return pattern.isEmpty() || pattern.endsWith("%") || uses(pattern, "DuVX")
                ? null
                : rewrite(expanded(pattern), specifier -> switch (specifier) {
                    case 'a', 'b', 'd', 'f', 'H', 'I', 'j', 'm', 'p', 'S', 'U', 'w', 'Y', 'y', '%' ->
                        "%" + (char) specifier;
                    case 'c' -> "%-m";
                    case 'e' -> "%-d";
                    case 'h' -> "%I";
                    case 'i' -> "%M";
                    case 'k' -> "%-H";
                    case 'l' -> "%-I";
                    case 'M' -> "%B";
                    case 's' -> "%S";
                    case 'v' -> "%V";
                    case 'W' -> "%A";
                    case 'x' -> "%G";
                    default -> String.valueOf((char) specifier);
                });
    }

    private static boolean uses(String pattern, String specifiers) {
        for (int i = pattern.indexOf('%'); i >= 0 && i + 1 < pattern.length(); i = pattern.indexOf('%', i + 2)) {
            if (specifiers.indexOf(pattern.charAt(i + 1)) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static String rewrite(String pattern, IntFunction<String> replacement) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            if (pattern.charAt(i) == '%' && i + 1 < pattern.length()) {
                text.append(replacement.apply(pattern.charAt(++i)));
            } else {
                text.append(pattern.charAt(i));
            }
        }
        return text.toString();
    }

    static String text(LocalDateTime time, char specifier) {
        int day = time.getDayOfMonth();
        return switch (specifier) {
            case 'Y' -> Patterns.padded(time.getYear(), 4);
            case 'y' -> Patterns.padded(Math.floorMod(time.getYear(), 100), 2);
            case 'M' -> Patterns.name(time.getMonth());
            case 'b' -> Patterns.shortName(time.getMonth());
            case 'm', 'c' -> Patterns.padded(time.getMonthValue(), specifier == 'm' ? 2 : 1);
            case 'd', 'e' -> Patterns.padded(day, specifier == 'd' ? 2 : 1);
            case 'D' ->
                day
                        + (day / 10 == 1 || day % 10 > 3
                                ? "th"
                                : List.of("th", "st", "nd", "rd").get(day % 10));
            case 'j' -> Patterns.padded(time.getDayOfYear(), 3);
            case 'W' -> Patterns.name(time.getDayOfWeek());
            case 'a' -> Patterns.shortName(time.getDayOfWeek());
            case 'w' -> Integer.toString(time.getDayOfWeek().getValue() % 7);
            case 'U', 'u', 'V', 'v' ->
                Patterns.padded(Weeks.ofMode("UuVv".indexOf(specifier)).week(time), 2);
            case 'X', 'x' ->
                Patterns.padded(Weeks.ofMode(specifier == 'X' ? 2 : 3).year(time), 4);
            case 'H', 'k' -> Patterns.padded(time.getHour(), specifier == 'H' ? 2 : 1);
            case 'h', 'I', 'l' -> Patterns.padded(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), specifier == 'l' ? 1 : 2);
            case 'p' -> time.getHour() < 12 ? "AM" : "PM";
            case 'i' -> Patterns.padded(time.getMinute(), 2);
            case 's', 'S' -> Patterns.padded(time.getSecond(), 2);
            case 'f' -> Patterns.padded(time.getNano() / 1000, 6);
            case 'r', 'T' -> format(time, expanded("%" + specifier));
            default -> String.valueOf(specifier);
        };
    }
}
