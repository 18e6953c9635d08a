package dev.crossq.ccs.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A date field's {@code format}, with the clusters' named formats written as {@link DateTimeFormatter} patterns.
 *
 * @param alternatives patterns, or one of the three constants, in the order in which the cluster tries them
 */
public record DateFormat(List<String> alternatives, Locale locale) {
    public static final String ISO = "strict_date_optional_time_nanos";
    public static final String EPOCH_MILLIS = "epoch_millis";
    public static final String EPOCH_SECOND = "epoch_second";

    private static final DateFormat DEFAULT = new DateFormat(List.of(ISO, EPOCH_MILLIS), Locale.UK);
    private static final String FRACTION = "[.SSSSSSSSS][.SSSSSS][.SSS]";
    private static final String OFFSET = "[XXX][X]";

    /** What the values of a format tell. */
    public enum Parts {
        DATE,
        TIME,
        BOTH
    }

    /** From a mapping's parameters. The default locale has English names and ISO weeks. */
    public static DateFormat of(JsonNode parameters) {
        if (!parameters.has("format")) {
            return DEFAULT;
        }
        List<String> alternatives = new ArrayList<>();
        for (String name :
                parameters.get("format").asText().replaceFirst("^8", "").split("\\|\\|", -1)) {
            alternatives.add(pattern(name.strip().replaceFirst("^strict_", "")));
        }
        String locale = parameters.path("locale").asText("").replace('_', '-');
        return new DateFormat(
                alternatives,
                locale.isEmpty() || locale.equalsIgnoreCase("root") ? Locale.UK : Locale.forLanguageTag(locale));
    }

    private static String pattern(String name) {
        int time = name.indexOf("date_") + "date_".length();
        return switch (name) {
            case "date_optional_time", "date_optional_time_nanos", "iso8601", "rfc3339_lenient" -> ISO;
            case "date", "year_month_day" -> "uuuu-M-d";
            case "year_month" -> "uuuu-M";
            case "year" -> "uuuu";
            case "ordinal_date" -> "uuuu-D";
            case "week_date", "weekyear_week_day" -> "YYYY-'W'w-e";
            case "weekyear_week" -> "YYYY-'W'w";
            case "weekyear" -> "YYYY";
            case "basic_date" -> "uuuuMMdd";
            case "basic_ordinal_date" -> "uuuuDDD";
            case "basic_week_date" -> "YYYY'W'wwe";
            case "hour" -> "H";
            case "hour_minute" -> "H:m";
            case "hour_minute_second" -> "H:m:s";
            case "hour_minute_second_fraction", "hour_minute_second_millis" -> "H:m:s" + FRACTION;
            case "time", "time_no_millis" -> "H:m:s" + FRACTION + OFFSET;
            case "t_time", "t_time_no_millis" -> "'T'" + pattern("time");
            case "basic_time", "basic_time_no_millis" -> "HHmmss" + FRACTION + OFFSET;
            case "basic_t_time", "basic_t_time_no_millis" -> "'T'" + pattern("basic_time");
            // The other names join a date's and a time's, as basic_ordinal_date_time does.
            default ->
                name.matches("[a-z_]*date_(time|hour)[a-z_]*")
                        ? pattern(name.substring(0, time - 1)) + "'T'"
                                + pattern((name.startsWith("basic_") ? "basic_" : "") + name.substring(time))
                        : name;
        };
    }

    /** A date with an offset is an instant, and so is one that lacks its day, as in {@code year_month}. */
    public Parts parts() {
        if (alternatives.stream().anyMatch(DateFormat::isConstant)) {
            return Parts.BOTH;
        } else if (!has("GuyYDMLdgQqwWEecF")) {
            return Parts.TIME;
        }
        boolean days = alternatives.stream().allMatch(pattern -> has(pattern, "dDec"));
        return days && !has("aBhKkHmsSAnN") && !hasOffset() ? Parts.DATE : Parts.BOTH;
    }

    boolean hasOffset() {
        return has("VvzOXxZ");
    }

    private static boolean isConstant(String alternative) {
        return alternative.equals(ISO) || alternative.equals(EPOCH_MILLIS) || alternative.equals(EPOCH_SECOND);
    }

    private boolean has(String letters) {
        return alternatives.stream().anyMatch(pattern -> has(pattern, letters));
    }

    private static boolean has(String pattern, String letters) {
        return pattern.replaceAll("'[^']*'", "").chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }
}
