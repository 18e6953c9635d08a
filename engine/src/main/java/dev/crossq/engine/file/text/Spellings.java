package dev.crossq.engine.file.text;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the truth values and numbers that people and spreadsheets write. */
final class Spellings {
    private static final String SPACES = " '\u2019";
    private static final Pattern WITH_POINT = number("," + SPACES, '.');
    private static final Pattern WITH_COMMA = number("." + SPACES, ',');
    private static final Pattern NO_NUMBER =
            Pattern.compile("[+-]?0\\d.*|\\+[\\d ]{7,}|((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.|$)){4}");
    private static final Pattern CURRENCY = Pattern.compile("^([-(]?)\\p{Sc}\\h?|\\h?\\p{Sc}(\\)?)$");
    private static final Pattern ACCOUNTANTS_MINUS = Pattern.compile("\\((\\d.*[.,]\\d+)\\)|(\\d.*[.,]\\d+)-");
    static final Set<String> NULLS = Set.of("", "-", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "\\N", "None");
    private static final int LONGEST = 100;

    /** A value that depends on where the file was made, and is null where it would not be valid. */
    record Regional(@Nullable Object american, @Nullable Object european) {}

    private Spellings() {}

    private static Pattern number(String groups, char point) {
        return Pattern.compile("([+\\-\u2212]?)([1-9]\\d{0,2}(?:,\\d\\d)*?([" + groups
                + "])\\d{3}(?:\\3\\d{3})*|\\d*)(?:[" + point + "](\\d+))?([eE][+-]?\\d{1,3})?");
    }

    /** Whether the text stands for no value, in a column of anything but text. */
    static boolean isNull(String text) {
        return text.length() < 5 ? NULLS.contains(text.strip()) : text.isBlank();
    }

    /** Whether the text is all digits but no number, as an id with leading zeros or a telephone number is. */
    static boolean isIdentifier(String text) {
        return text.strip().matches("\\+?\\d+");
    }

    /** A Boolean, Long, BigDecimal, Double, {@link Regional}, or what {@link TimeSpellings} gives; null for other text. */
    static @Nullable Object read(String cell) {
        String text = cell.strip();
        if (text.isEmpty() || text.length() > LONGEST) {
            return null;
        }
        Object plain = plainNumber(text);
        if (plain != null) {
            return plain;
        }
        Object time = text.length() < 4 ? null : TimeSpellings.read(text);
        if (time != null) {
            return time;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            case "nan" -> Double.NaN;
            case "infinity", "inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> amount(text);
        };
    }

    private static @Nullable Object amount(String written) {
        String text = CURRENCY.matcher(Normalizer.normalize(written, Normalizer.Form.NFKC))
                .replaceFirst("$1$2");
        Matcher minus = ACCOUNTANTS_MINUS.matcher(text);
        text = minus.matches() ? minus.replaceFirst("-$1$2") : text;
        // Raised and circled digits would pass for plain ones.
        boolean other = written.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER);
        return other || NO_NUMBER.matcher(text).matches()
                ? null
                : either(number(text, WITH_POINT), number(text, WITH_COMMA));
    }

    /** The currency sign in a number, or 0. */
    static int currency(String number) {
        for (int i = 0; i < number.length(); i++) {
            if (Character.getType(number.charAt(i)) == Character.CURRENCY_SYMBOL) {
                return number.charAt(i);
            }
        }
        return 0;
    }

    static @Nullable Object either(@Nullable Object american, @Nullable Object european) {
        return Objects.equals(american, european) ? american : new Regional(american, european);
    }

    /** Most numbers are a few digits with at most a point, and need no pattern. */
    private static @Nullable Object plainNumber(String text) {
        int start = text.charAt(0) == '-' ? 1 : 0;
        int point = -1;
        long digits = 0;
        if (text.length() > 18 || text.length() == start) {
            return null;
        }
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '.' && point < 0 && i > start && i < text.length() - 1) {
                point = i;
            } else if (c < '0' || c > '9' || (i == start + 1 && digits == 0)) {
                return null;
            } else {
                digits = digits * 10 + (c - '0');
            }
        }
        long signed = start == 0 ? digits : -digits;
        if (point < 0) {
            return signed;
        }
        int scale = text.length() - point - 1;
        return new Regional(
                BigDecimal.valueOf(signed, scale),
                scale == 3 && point - start <= 3 && text.charAt(start) != '0' ? (Object) signed : null);
    }

    /** A number as JSON writes it. */
    static Object numeral(String text) {
        Object number = plainNumber(text);
        number = number instanceof Regional regional
                ? regional.american()
                : number != null ? number : number(text, WITH_POINT);
        return number != null ? number : Double.valueOf(text.replace("INF", "Infinity"));
    }

    private static @Nullable Object number(String text, Pattern style) {
        Matcher found = style.matcher(text);
        if (!found.matches() || (found.group(2).isEmpty() && found.group(4) == null)) {
            return null;
        }
        String digits = (found.group(1).isEmpty() || found.group(1).equals("+") ? "" : "-")
                + (found.group(3) == null ? found.group(2) : found.group(2).replaceAll("\\D", ""))
                + (found.group(4) == null ? "" : "." + found.group(4));
        if (found.group(5) == null) {
            return new BigDecimal(digits);
        }
        double scientific = Double.parseDouble(digits + found.group(5));
        return Double.isFinite(scientific) ? scientific : null;
    }
}
