package dev.crossq.cli.output;

import dev.crossq.engine.type.ValueText;
import java.math.BigDecimal;
import java.time.ZoneId;

/** Values as a person reads them best. Formats for programs use {@link ValueText} itself. */
final class ReadableText {
    private final ValueText values;

    ReadableText(ZoneId zone) {
        this.values = ValueText.plain(zone);
    }

    /** Only a number with more zeros than anyone would count keeps its exponent. */
    String text(Object value) {
        String text = values.text(value);
        if ((value instanceof Double || value instanceof Float) && text.contains("E")) {
            double size = Math.abs(((Number) value).doubleValue());
            return size >= 1e-7 && size < 1e21
                    ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                    : text;
        }
        return text;
    }

    String json(Object value) {
        return values.json(value);
    }

    /** The digits that the text of a time has after its seconds. */
    static int fractionDigits(String time) {
        int dot = time.lastIndexOf('.');
        return dot < 0 ? 0 : time.length() - dot - 1;
    }

    /** Adds zeros to the text of a time until it has that many such digits. */
    static String withFraction(String time, int digits) {
        int present = fractionDigits(time);
        return present >= digits ? time : time + (present == 0 ? "." : "") + "0".repeat(digits - present);
    }
}
