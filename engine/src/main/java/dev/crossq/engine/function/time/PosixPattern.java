package dev.crossq.engine.function.time;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of strftime, such as {@code %F %H:%M}. */
final class PosixPattern {
    private PosixPattern() {}

    private static final Pattern SPECIFIER = Pattern.compile("%(Ez|:{1,3}z|[1-9][NQ]|.)");

    static String format(ZonedDateTime time, String pattern) {
        return SPECIFIER.matcher(pattern).replaceAll(found -> Matcher.quoteReplacement(text(time, found.group(1))));
    }

    static boolean showsSeconds(String pattern) {
        return SPECIFIER
                .matcher(pattern)
                .results()
                .anyMatch(found -> found.group(1).matches("[cfsSTXr]|\\d?[NQ]"));
    }

    private static String text(ZonedDateTime time, String specifier) {
        LocalDateTime local = time.toLocalDateTime();
        String nanos = Patterns.padded(local.get(ChronoField.NANO_OF_SECOND), 9);
        return switch (specifier) {
            case "a", "b", "d", "f", "H", "I", "j", "m", "p", "r", "S", "T", "U", "w", "y", "Y", "%" ->
                MySqlPattern.text(local, specifier.charAt(0));
            case "A" -> MySqlPattern.text(local, 'W');
            case "B" -> MySqlPattern.text(local, 'M');
            case "M" -> MySqlPattern.text(local, 'i');
            case "V" -> MySqlPattern.text(local, 'v');
            case "G" -> MySqlPattern.text(local, 'x');
            case "X" -> MySqlPattern.text(local, 'T');
            case "c" -> MySqlPattern.format(local, "%a %b %d %T %Y");
            case "F" -> MySqlPattern.format(local, "%Y-%m-%d");
            case "x" -> MySqlPattern.format(local, "%m/%d/%Y");
            case "g" -> Patterns.padded(Weeks.ofMode(3).year(local) % 100, 2);
            case "C" -> Patterns.padded(local.getYear() / 100, 2);
            case "e" -> Patterns.padded(local.getDayOfMonth(), 2, ' ');
            case "k" -> Patterns.padded(local.getHour(), 2, ' ');
            case "u" -> Integer.toString(local.getDayOfWeek().getValue());
            case "s" -> Long.toString(time.toEpochSecond());
            case "N", "9Q" -> nanos;
            case "6Q" -> nanos.substring(0, 6);
            case "z" -> byJava(time, "xx");
            case ":z" -> byJava(time, "xxx");
            case "::z" ->
                byJava(time, "xxx") + ":"
                        + Patterns.padded(Math.abs(time.getOffset().getTotalSeconds()) % 60, 2);
            case ":::z" -> byJava(time, "xx").substring(0, 3);
            case "Ez" -> String.format(Locale.ROOT, "%+d", time.getOffset().getTotalSeconds() / 60);
            case "Z" -> time.getZone().equals(ZoneOffset.UTC) ? "UTC" : byJava(time, "z");
            default ->
                specifier.endsWith("N")
                        ? nanos.substring(0, specifier.charAt(0) - '0')
                        : specifier.endsWith("Q") ? nanos.substring(0, 3) : "%" + specifier;
        };
    }

    private static String byJava(ZonedDateTime time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
    }
}
