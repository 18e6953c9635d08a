package dev.crossq.engine.ppl.text;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import java.util.Collection;
import java.util.StringJoiner;
import java.util.function.Function;

/** Several texts as one, in which form they pass from Java to DuckDB much faster than as an Array. */
final class PackedTexts {

    /** The character 1 separates the texts. Within them, it and the character 2 are written as a 2 and a letter. */
    private static final Routine UNPACK = Routine.sql(
            "unpack", "replace(replace(split_part({0}, chr(1), {1}), chr(2) || 'a', chr(1)), chr(2) || 'b', chr(2))");

    private PackedTexts() {}

    static <T> String pack(Collection<T> items, Function<T, String> text) {
        StringJoiner packed = new StringJoiner("\1");
        for (T item : items) {
            packed.add(text.apply(item).replace("\2", "\2b").replace("\1", "\2a"));
        }
        return packed.toString();
    }

    /** The text at an index from 0. */
    static Expr unpack(Expr packed, int index) {
        return UNPACK.call(Scalar.KEYWORD, packed, Exprs.literal(index + 1L));
    }
}
