package dev.crossq.engine.ppl.bin;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.GroupingFunctions;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Labels a number with its range. A width that is not given is a power of ten that suits the {@code extent}. */
record NumberBins(Expr number, Options options, Typing typing, Supplier<List<Object>> extent) {
    private static final Pattern LOGARITHMIC = Pattern.compile("(?i)(\\d*\\.?\\d+)?(?:log(\\d+(?:\\.\\d+)?)|loge|ln)");

    static boolean isLogarithmic(Word span) {
        return LOGARITHMIC.matcher(span.text()).matches();
    }

    Expr bucket() {
        Word span = options.get("span");
        if (span != null) {
            return isLogarithmic(span) ? logarithmic(span) : linear(positive(span, "span"), 0);
        }
        List<BigDecimal> ends =
                new ArrayList<>(extent.get().stream().map(NumberBins::finite).toList());
        Word least = options.get("minspan");
        long count = BinLowering.count(options);
        if (least != null) {
            return linear(powerAtMost(range(ends)).max(powerAtLeast(positive(least, "minspan"))), 0);
        } else if (count > 0) {
            return linear(widthFor(count, ends), 0);
        }
        List<Word> bounds = Stream.of(options.get("start"), options.get("end"))
                .filter(Objects::nonNull)
                .toList();
        bounds.forEach(bound -> ends.add(decimal(bound, "start and end")));
        return bounds.isEmpty()
                ? linear(powerAtMost(range(ends)), 1)
                : linear(powerAtLeast(range(ends)).movePointLeft(1), 0);
    }

    private static BigDecimal widthFor(long count, List<BigDecimal> ends) {
        BigDecimal range = range(ends);
        BigDecimal width = powerAtLeast(range.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128));
        boolean endsOnEdge =
                !ends.isEmpty() && Collections.max(ends).remainder(width).signum() == 0;
        long needed = range.divide(width, 0, RoundingMode.CEILING).longValue() + (endsOnEdge ? 1 : 0);
        return needed > count ? width.movePointRight(1) : width;
    }

    /** A single value is taken to have a range of 1. */
    private static BigDecimal range(List<BigDecimal> ends) {
        BigDecimal range =
                ends.isEmpty() ? BigDecimal.ZERO : Collections.max(ends).subtract(Collections.min(ends));
        return range.signum() == 0 ? BigDecimal.ONE : range;
    }

    private static BigDecimal powerAtMost(BigDecimal value) {
        return BigDecimal.ONE.scaleByPowerOfTen(value.precision() - value.scale() - 1);
    }

    private static BigDecimal powerAtLeast(BigDecimal value) {
        BigDecimal below = powerAtMost(value);
        return below.compareTo(value) == 0 ? below : below.movePointRight(1);
    }

    /** The ends are shown with at least {@code leastPlaces} decimals, and with more if the width has a fraction. */
    private Expr linear(BigDecimal length, int leastPlaces) {
        BigDecimal width = length.stripTrailingZeros();
        boolean whole = width.scale() <= 0;
        int places = whole
                ? leastPlaces
                : Math.max(width.scale(), Math.min(4, powerAtMost(width).scale() + 1));
        // Grouping by a span is what a cluster can do.
        boolean spans =
                whole && number.type().isIntegral() && width.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) <= 0;
        Expr value = spans ? GroupingFunctions.ofNumber(typing, number, Typing.number(width.setScale(0))) : number;
        return Routine.java(
                        "bin " + width.setScale(places).toPlainString(),
                        in -> {
                            BigDecimal exact = Conversions.decimal(in.get(0));
                            if (exact == null) {
                                return null;
                            }
                            BigDecimal start = exact.divide(width, 0, RoundingMode.FLOOR)
                                    .multiply(width)
                                    .setScale(places);
                            return start.toPlainString() + "-"
                                    + start.add(width).toPlainString();
                        },
                        Routine.Trait.EACH_ELEMENT)
                .call(Scalar.KEYWORD, value);
    }

    private Expr logarithmic(Word span) {
        Matcher parts = LOGARITHMIC.matcher(span.text());
        parts.matches();
        double factor = parts.group(1) == null ? 1 : Double.parseDouble(parts.group(1));
        double base = parts.group(2) == null ? Math.E : Double.parseDouble(parts.group(2));
        if (factor <= 0 || base <= 1) {
            throw QueryException.invalid(span.span(), "a logarithmic span needs a factor above 0 and a base above 1");
        }
        return Routine.java(
                        "bin " + span.text(),
                        in -> {
                            double value = in.real(0);
                            if (!(value > 0)) {
                                return "Invalid";
                            }
                            // The logarithm of a boundary may be off by a hair, so the boundary itself decides.
                            double nearest = Math.rint(Math.log(value / factor) / Math.log(base));
                            double power = factor * Math.pow(base, nearest) > value ? nearest - 1 : nearest;
                            return factor * Math.pow(base, power) + "-" + factor * Math.pow(base, power + 1);
                        },
                        Routine.Trait.EACH_ELEMENT)
                .call(Scalar.KEYWORD, number);
    }

    private static BigDecimal finite(Object value) {
        BigDecimal exact = Conversions.decimal(value);
        if (exact == null) {
            throw QueryException.invalid(null, "no width suits values that reach " + value, "give a span");
        }
        return exact;
    }

    private static BigDecimal decimal(Word word, String what) {
        BigDecimal number = Conversions.decimal(word.text());
        if (number == null) {
            throw QueryException.invalid(word.span(), what + " must be a number, since the field is one");
        }
        return number;
    }

    private static BigDecimal positive(Word word, String what) {
        BigDecimal number = decimal(word, what);
        if (number.signum() <= 0) {
            throw QueryException.invalid(word.span(), what + " must be above zero");
        }
        return number;
    }
}
