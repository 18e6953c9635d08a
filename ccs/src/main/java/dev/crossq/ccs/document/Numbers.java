package dev.crossq.ccs.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Coerces JSON scalars to numbers as an index does. What it would not accept is null. */
final class Numbers {
    private static final int LONGEST_TEXT = 1000;

    private Numbers() {}

    static @Nullable Long whole(JsonParser parser, long least, long greatest) throws IOException {
        long value;
        if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            value = parser.getLongValue();
        } else {
            BigInteger truncated = truncated(parser);
            if (truncated == null || truncated.bitLength() > 63) {
                return null;
            }
            value = truncated.longValue();
        }
        return value >= least && value <= greatest ? value : null;
    }

    static @Nullable BigInteger unsigned(JsonParser parser) throws IOException {
        BigInteger value = truncated(parser);
        return value != null && value.signum() >= 0 && value.bitLength() <= 64 ? value : null;
    }

    static @Nullable Double real(JsonParser parser) throws IOException {
        try {
            double value =
                    parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.parseDouble(parser.getText());
            return Double.isFinite(value) ? value : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    static @Nullable Float single(JsonParser parser) throws IOException {
        Double value = real(parser);
        return value != null && Float.isFinite(value.floatValue()) ? value.floatValue() : null;
    }

    /** The nearest number with a significand of 11 bits. */
    static @Nullable Float half(JsonParser parser) throws IOException {
        Float value = single(parser);
        if (value == null) {
            return null;
        }
        double step = Math.scalb(1.0, Math.max(Math.getExponent(value), -14) - 10);
        float rounded = (float) (Math.rint(value / step) * step);
        return Math.abs(rounded) <= 65_504 ? rounded : null;
    }

    static @Nullable Double scaled(JsonParser parser, double factor) throws IOException {
        Double value = real(parser);
        return value == null ? null : Math.round(value * factor) / factor;
    }

    private static @Nullable BigInteger truncated(JsonParser parser) throws IOException {
        BigDecimal value = decimal(parser.getText().trim());
        return value == null ? null : value.toBigInteger();
    }

    /** Null also where the exponent is so large that rounding would take long. */
    static @Nullable BigDecimal decimal(String text) {
        try {
            BigDecimal value = text.length() <= LONGEST_TEXT ? new BigDecimal(text) : null;
            return value != null && Math.abs((long) value.scale()) <= LONGEST_TEXT ? value : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
