package dev.crossq.cli.settings;

import dev.crossq.cli.host.Host;
import dev.crossq.engine.FileFormat;
import dev.crossq.engine.QueryException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A setting as the user wrote it.
 *
 * @param origin the flag, variable or line that it came from, for errors
 * @param folder what a relative path in it starts from
 */
public record Value(String text, String origin, Path folder, Kind kind) {
    /** A secret may be named rather than given. */
    public enum Kind {
        LITERAL,
        VARIABLE,
        COMMAND
    }

    public static Value of(String text, String origin) {
        return new Value(text, origin, Path.of(""), Kind.LITERAL);
    }

    public QueryException invalid(String expected) {
        return QueryException.invalid(origin + ": expected " + expected + ", not '" + text + "'");
    }

    public boolean asBoolean() {
        return switch (lowerCase()) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw invalid("true or false");
        };
    }

    public long asNumber(long least, long most) {
        String digits = lowerCase().replaceAll("(?<=\\d)[_,](?=\\d{3})", "");
        if (!digits.matches("\\d{1,18}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
            throw invalid("a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most));
        }
        return Long.parseLong(digits);
    }

    public int asCount() {
        return (int) asNumber(1, 1_000_000_000);
    }

    /** A bare number is seconds. */
    public Duration asDuration() {
        Matcher part = Pattern.compile("\\G(\\d{1,9}(?:\\.\\d+)?) *(ms|s(?:ec)?|m(?:in)?|h|d|$) *")
                .matcher(lowerCase());
        double millis = 0;
        int end = 0;
        while (part.find()) {
            end = part.end();
            millis += Double.parseDouble(part.group(1))
                    * switch (part.group(2)) {
                        case "ms" -> 1;
                        case "m", "min" -> 60_000;
                        case "h" -> 3_600_000;
                        case "d" -> 86_400_000;
                        default -> 1000;
                    };
        }
        if (end == 0
                || end < lowerCase().length()
                || millis > Duration.ofDays(3650).toMillis()) {
            throw invalid("a duration such as 500ms, 30s, 5m or 1h");
        }
        return Duration.ofMillis((long) millis);
    }

    public Duration asPositiveDuration() {
        Duration duration = asDuration();
        if (duration.isZero()) {
            throw invalid("a duration above zero");
        }
        return duration;
    }

    long asBytes() {
        Matcher size =
                Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) *([kmgt])(?:i?b)?").matcher(lowerCase());
        if (!size.matches()) {
            throw invalid("a size such as 512MB or 4GB");
        }
        return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, 1 + "kmgt".indexOf(size.group(2))));
    }

    ZoneId asZone() {
        try {
            return ZoneId.of(text.strip());
        } catch (DateTimeException e) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(text.strip()::equalsIgnoreCase)
                    .findAny()
                    .map(ZoneId::of)
                    .orElseThrow(() -> invalid("a time zone such as UTC, Europe/Paris or +02:00"));
        }
    }

    <E extends Enum<E>> E asChoice(E[] choices) {
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(text.strip())) {
                return choice;
            }
        }
        throw invalid("one of " + String.join(", ", labels(choices)));
    }

    FileFormat asFileFormat() {
        FileFormat format = FileFormat.named(text);
        if (format == null) {
            throw invalid("one of " + String.join(", ", FileFormat.labels()));
        }
        return format;
    }

    Charset asCharset() {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw invalid("an encoding such as windows-1252, UTF-16 or Shift_JIS");
        }
    }

    static List<String> labels(Enum<?>[] choices) {
        return Arrays.stream(choices)
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    public Path asPath(Host host) {
        if (text.isEmpty()) {
            throw invalid("a file name");
        }
        return folder.resolve(host.path(text));
    }

    /** The reverse of {@link #asPair}. */
    public Value named(String name) {
        return new Value(name + "=" + text, origin, folder, kind);
    }

    /** Splits {@code NAME=VALUE}. The error leaves out the text, which may be a secret. */
    public Map.Entry<String, Value> asPair() {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw QueryException.invalid(origin + ": expected NAME=VALUE");
        }
        return Map.entry(
                text.substring(0, equals).strip(), new Value(text.substring(equals + 1), origin, folder, kind));
    }

    private String lowerCase() {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return origin;
    }
}
