package dev.crossq.engine.function.time;

import dev.crossq.engine.QueryException;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Respells the date patterns of other languages as Java's. */
final class PatternTranslations {
    /** Postgres's elements, each before those that it begins with. Those in upper case may be written in any. */
    private static final Map<String, String> POSTGRES =
            pairs("HH24=HH HH12=hh HH=hh MI=mm SS=ss MS=SSS US=SSSSSS FF3=SSS FF6=SSSSSS AM=a PM=a YYYY=uuuu YY=uu "
                    + "MONTH=MMMM MON=MMM MM=MM DAY=EEEE DY=EEE DDD=DDD DD=dd Q=Q TZH:TZM=xxx TZH=x TZ=z OF=x");

    /** Text in quotes, an element with or without the FM that takes off its padding, or any other character. */
    private static final Pattern POSTGRES_PART = Pattern.compile(
            "(?is)\"([^\"]*)\"|(FM)?(IYYY|IW|ID|WW|SSSS|" + String.join("|", POSTGRES.keySet()) + "|D|W|J)|.");

    private static final Map<String, String> POSIX = pairs(
            "Y=uuuu y=uu m=M d=d e=ppd j=D H=H I=h M=m S=s p=a b=MMM h=MMM B=MMMM a=EEE A=EEEE f=SSSSSS N=SSSSSSSSS "
                    + "3N=SSS 6N=SSSSSS 9N=SSSSSSSSS Q=SSS 3Q=SSS 6Q=SSSSSS g=SSS F=uuuu-MM-dd T=HH:mm:ss "
                    + "z=[XXX][XX] :z=XXX Z=z %='%'");

    private static final Pattern POSIX_PART = Pattern.compile("(?s)%-?([369:]?.)|[^%]+");

    private PatternTranslations() {}

    private static Map<String, String> pairs(String text) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : text.split(" ", -1)) {
            pairs.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        return pairs;
    }

    /** Writes a time as Postgres's to_char does, in which the case of a name follows that of its element. */
    static Function<ZonedDateTime, String> postgresWriter(String pattern) {
        List<Function<ZonedDateTime, String>> parts = POSTGRES_PART
                .matcher(pattern)
                .results()
                .map(PatternTranslations::postgresPart)
                .toList();
        return time -> parts.stream().map(part -> part.apply(time)).collect(Collectors.joining());
    }

    private static Function<ZonedDateTime, String> postgresPart(MatchResult part) {
        String written = part.group(3);
        if (written == null) {
            String text = Objects.requireNonNullElse(part.group(1), part.group());
            return time -> text;
        }
        String element = written.toUpperCase(Locale.ROOT);
        Function<ZonedDateTime, String> value = switch (element) {
            case "IYYY" -> time -> Patterns.padded(time.get(IsoFields.WEEK_BASED_YEAR), 4);
            case "IW" -> time -> Patterns.padded(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
            case "WW" -> time -> Patterns.padded(time.get(ChronoField.ALIGNED_WEEK_OF_YEAR), 2);
            case "W" -> time -> String.valueOf(time.get(ChronoField.ALIGNED_WEEK_OF_MONTH));
            case "ID" -> time -> String.valueOf(time.getDayOfWeek().getValue());
            case "D" -> time -> String.valueOf(time.getDayOfWeek().getValue() % 7 + 1);
            case "SSSS" -> time -> String.valueOf(time.get(ChronoField.SECOND_OF_DAY));
            case "J" -> time -> String.valueOf(time.getLong(JulianFields.JULIAN_DAY));
            case "TZ" -> time -> PosixPattern.format(time, "%Z");
            default -> new JavaPattern(Objects.requireNonNull(POSTGRES.get(element)))::format;
        };
        boolean padded = part.group(2) == null;
        int width = padded && (element.equals("MONTH") || element.equals("DAY")) ? "September".length() : 0;
        return time -> {
            String text = padded ? value.apply(time) : value.apply(time).replaceFirst("^0+(?=\\d)", "");
            String cased = written.equals(element)
                    ? text.toUpperCase(Locale.ROOT)
                    : Character.isLowerCase(written.charAt(0)) ? text.toLowerCase(Locale.ROOT) : text;
            return cased + " ".repeat(Math.max(0, width - cased.length()));
        };
    }

    static JavaPattern postgresReader(String pattern) {
        return reader(
                POSTGRES_PART,
                pattern,
                part -> part.group(3) == null
                        ? quoted(Objects.requireNonNullElse(part.group(1), part.group()))
                        : POSTGRES.get(part.group(3).toUpperCase(Locale.ROOT)));
    }

    static JavaPattern posixReader(String pattern) {
        return reader(POSIX_PART, pattern, part -> {
            String letters = part.group(1) == null ? quoted(part.group()) : POSIX.get(part.group(1));
            // Numbers that touch one another need their widths.
            boolean touches = pattern.startsWith("%", part.end())
                    || (part.start() > 1 && pattern.charAt(part.start() - 2) == '%');
            return letters != null && touches && letters.matches("[MdHhms]") ? letters.repeat(2) : letters;
        });
    }

    private static JavaPattern reader(Pattern parts, String pattern, Function<MatchResult, @Nullable String> letters) {
        StringBuilder java = new StringBuilder();
        for (MatchResult part : parts.matcher(pattern).results().toList()) {
            String spelt = letters.apply(part);
            if (spelt == null) {
                throw QueryException.invalid("a time cannot be read by " + part.group());
            } else if (spelt.startsWith("'") && java.toString().endsWith("'")) {
                // Two quotes in a row would stand for one.
                java.setLength(java.length() - 1);
                java.append(spelt, 1, spelt.length());
            } else {
                java.append(spelt);
            }
        }
        return new JavaPattern(java.toString());
    }

    private static String quoted(String text) {
        return text.isEmpty() ? "" : "'" + text.replace("'", "''") + "'";
    }
}
