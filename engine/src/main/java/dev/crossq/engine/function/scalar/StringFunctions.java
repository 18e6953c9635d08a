package dev.crossq.engine.function.scalar;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.Comparisons;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Language;
import java.math.BigDecimal;
import java.util.IllegalFormatException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Functions on text. Positions count characters, from 1. */
public final class StringFunctions {
    private StringFunctions() {}

    private static final String OF_TEXT = "text: string -> string";
    private static final int MOST_COPIES = 1_000_000;
    private static final int LONGEST_REPEATED = 16 << 20;
    private static final Pattern WORD_START = Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}");
    private static final Pattern PLACE = Pattern.compile("%%|%[-+ 0,#]*\\d{0,3}(?:\\.\\d{1,2})?([dxofegs])|%");

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("concat")
                        .summary("Joins texts; null if any is null.")
                        .example("concat('web-', 1)", "web-1")
                        .build(
                                "texts: string... -> string",
                                (call, in) -> new Expr.Call(
                                        Routine.sql(
                                                "concat of " + in.size(),
                                                IntStream.range(0, in.size())
                                                        .mapToObj(i -> "{" + i + "}")
                                                        .collect(Collectors.joining(" || "))),
                                        in,
                                        Scalar.KEYWORD)),
                FunctionEntry.scalar("concat_ws")
                        .summary("Joins the texts that are not null, with a separator between them.")
                        .example("concat_ws('/', 'eu', null, 'web')", "eu/web")
                        .sql("separator: string, texts: string... -> string", "concat_ws({*})"),
                FunctionEntry.scalar("length", "octet_length")
                        .summary("The length in bytes of UTF-8.")
                        .example("length('café')", "5")
                        .sql("text: string -> integer", "strlen({0})"),
                FunctionEntry.scalar("char_length", "character_length")
                        .summary("The length in characters.")
                        .example("char_length('café')", "4")
                        .sql("text: string -> integer", "length({0})"),
                FunctionEntry.scalar("lower", "lcase", "to_lower")
                        .summary("The text in lower case.")
                        .example("lower('WARN')", "warn")
                        .sql(OF_TEXT, "lower({0})"),
                FunctionEntry.scalar("upper", "ucase", "to_upper")
                        .summary("The text in upper case.")
                        .example("upper('warn')", "WARN")
                        .sql(OF_TEXT, "upper({0})"),
                trimming("trim", "both ends", "a"),
                trimming("ltrim", "the start", "a--"),
                trimming("rtrim", "the end", "--a"),
                FunctionEntry.scalar("substring", "substr", "mid")
                        .summary(
                                "The text from a position on, or so many characters of it. A negative position counts from the end.")
                        .example("substring('checkout', 6)", "out")
                        .example("substring('checkout', -3, 2)", "ou")
                        .sql("text: string, position: long -> string", "substring({0}, {1})")
                        .sql(
                                "text: string, position: long, count: long -> string",
                                "substring({0}, {1}, " + notNegative("{2}") + ")"),
                FunctionEntry.scalar("left")
                        .summary("The first characters.")
                        .example("left('checkout', 5)", "check")
                        .sql("text: string, count: long -> string", "left({0}, " + notNegative("{1}") + ")"),
                FunctionEntry.scalar("right")
                        .summary("The last characters.")
                        .example("right('checkout', 3)", "out")
                        .sql("text: string, count: long -> string", "right({0}, " + notNegative("{1}") + ")"),
                FunctionEntry.scalar("locate", "position")
                        .summary(
                                "The position at which a part first occurs, from the start or from a position on; 0 if it does not.")
                        .example("position('/' IN 'a/b/c')", "2")
                        .example("locate('/', 'a/b/c', 3)", "4")
                        .sql("part: string, text: string -> integer", "instr({1}, {0})")
                        .java(
                                "part: string, text: string, from: long -> integer",
                                in -> locate(in.string(0), in.string(1), in.integer(2))),
                FunctionEntry.scalar("instr", "strpos")
                        .summary("As locate, with the text first.")
                        .example("instr('a/b', '/')", "2")
                        .sql("text: string, part: string -> integer", "instr({0}, {1})"),
                FunctionEntry.scalar("starts_with")
                        .summary("Whether text begins with a prefix, in the same case.")
                        .example("starts_with('/api/cart', '/api')", "true")
                        .build(
                                "text: string, prefix: string -> boolean",
                                (call, in) -> hasPart(call, in, "starts_with", "", "%")),
                FunctionEntry.scalar("ends_with")
                        .summary("Whether text ends with a suffix, in the same case.")
                        .example("ends_with('app.LOG', '.log')", "false")
                        .build(
                                "text: string, suffix: string -> boolean",
                                (call, in) -> hasPart(call, in, "ends_with", "%", "")),
                FunctionEntry.scalar("replace")
                        .only(Language.SQL)
                        .summary("Replaces every occurrence of plain text.")
                        .example("replace('a.b.c', '.', '/')", "a/b/c")
                        .sql("text: string, old: string, new: string -> string", "replace({0}, {1}, {2})"),
                FunctionEntry.scalar("translate")
                        .summary(
                                "Replaces each character of one list with its partner in another, or drops it if it has none.")
                        .example("translate('a-b_c', '-_', '.')", "a.bc")
                        .sql("text: string, old: string, new: string -> string", "translate({0}, {1}, {2})"),
                FunctionEntry.scalar("split_part")
                        .summary(
                                "One of the pieces between separators, counting from 1 or back from -1; empty if there is none.")
                        .example("split_part('a.b.c', '.', -1)", "c")
                        .sql("text: string, separator: string, piece: long -> string", "split_part({0}, {1}, {2})"),
                FunctionEntry.scalar("substring_index")
                        .summary("The text before the nth separator, or after the nth from the end if n is negative.")
                        .example("substring_index('www.example.org', '.', -2)", "example.org")
                        .java(
                                "text: string, separator: string, n: long -> string",
                                in -> substringIndex(in.string(0), in.string(1), in.integer(2))),
                FunctionEntry.scalar("space")
                        .summary("So many spaces, at most a million.")
                        .example("concat('a', space(2), 'b')", "a  b")
                        .sql("count: long -> string", "repeat(' ', " + limited("{0}") + ")"),
                FunctionEntry.scalar("reverse")
                        .summary("The characters in reverse order.")
                        .example("reverse('stop')", "pots")
                        .sql(OF_TEXT, "reverse({0})"),
                FunctionEntry.scalar("repeat")
                        .summary("The text so many times over: at most a million times, and to at most 16 MB.")
                        .example("repeat('ab', 3)", "ababab")
                        .sql(
                                "text: string, count: long -> string",
                                "CASE WHEN {1} > 1 AND strlen({0}) > " + LONGEST_REPEATED + " // {1} AND {1} <= "
                                        + MOST_COPIES
                                        + " THEN error('crossq: text cannot be repeated to more than 16 MB') ELSE repeat({0}, "
                                        + limited("{1}") + ") END"),
                padding("lpad", "start", "007"),
                padding("rpad", "end", "700"),
                FunctionEntry.scalar("initcap")
                        .summary("Each word with its first letter in upper case, and the rest in lower.")
                        .example("initcap('disk FULL')", "Disk Full")
                        .java(
                                OF_TEXT,
                                in -> WORD_START
                                        .matcher(in.string(0).toLowerCase(Locale.ROOT))
                                        .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT))),
                FunctionEntry.scalar("levenshtein", "levenshtein_distance")
                        .summary(
                                "The fewest insertions, deletions and changes of a byte that turn one text into another.")
                        .example("levenshtein('cart', 'card')", "1")
                        .sql("a: string, b: string -> long", "levenshtein({0}, {1})"),
                FunctionEntry.scalar("printf")
                        .summary("Fills values into a pattern such as %s, %05d or %.2f.")
                        .example("printf('%s took %.1f', 'pay', 2.26)", "pay took 2.3")
                        .java("pattern: string, [values: any...] -> string", StringFunctions::printf),
                FunctionEntry.scalar("strcmp")
                        .summary("-1, 0 or 1, as the first text sorts before, with or after the second.")
                        .example("strcmp('a', 'b')", "-1")
                        .sql(
                                "a: string, b: string -> integer",
                                "CAST({0} > {1} AS INTEGER) - CAST({0} < {1} AS INTEGER)"),
                FunctionEntry.scalar("ascii")
                        .summary("The code point of the first character; 0 for empty text.")
                        .example("ascii('A')", "65")
                        .sql("text: string -> integer", "ascii({0})"),
                FunctionEntry.scalar("chr", "char")
                        .summary("The character with a code point; null if there is none.")
                        .example("chr(65)", "A")
                        .sql(
                                "code: long -> string",
                                "CASE WHEN {0} BETWEEN 0 AND 1114111 AND {0} NOT BETWEEN 55296 AND 57343 THEN chr(CAST({0} AS INTEGER)) END"));
    }

    private static FunctionEntry trimming(String name, String where, String result) {
        return FunctionEntry.scalar(name)
                .summary("Removes spaces, or any of the given characters, from " + where + ".")
                .example(name + "('--a--', '-')", result)
                .sql(OF_TEXT, name + "({0}, ' ')")
                .sql("text: string, characters: string -> string", name + "({0}, {1})");
    }

    private static FunctionEntry padding(String name, String where, String result) {
        String call = name + "({0}, CAST(" + limited("{1}") + " AS INTEGER), ";
        return FunctionEntry.scalar(name)
                .summary("Fills text at its " + where + " to a length, or cuts it to that length.")
                .example(name + "('7', 3, '0')", result)
                .sql("text: string, length: long -> string", call + "' ')")
                .sql("text: string, length: long, filler: string -> string", call + "nullif({2}, ''))");
    }

    /** DuckDB counts backwards for a negative count. */
    private static String notNegative(String count) {
        return "CASE WHEN " + count + " < 0 THEN 0 ELSE " + count + " END";
    }

    private static String limited(String count) {
        return "CASE WHEN " + count + " > " + MOST_COPIES
                + " THEN error('crossq: text cannot be repeated or padded more than " + MOST_COPIES + " times') ELSE "
                + notNegative(count) + " END";
    }

    /** A number is converted to what its place asks for. */
    private static String printf(Arguments in) {
        Iterator<Object> values =
                IntStream.range(1, in.size()).mapToObj(in::get).iterator();
        return PLACE.matcher(in.string(0)).replaceAll(place -> {
            if (place.group().equals("%%")) {
                return "%";
            } else if (place.group(1) == null || !values.hasNext()) {
                throw badPattern(in);
            }
            Object value = values.next();
            BigDecimal number = place.group(1).equals("s") ? null : Conversions.decimal(value);
            try {
                return Matcher.quoteReplacement(String.format(
                        Locale.ROOT,
                        place.group(),
                        number == null ? value : "dxo".contains(place.group(1)) ? number.toBigInteger() : number));
            } catch (IllegalFormatException e) {
                throw badPattern(in);
            }
        });
    }

    private static QueryException badPattern(Arguments in) {
        return QueryException.invalid(
                null, "the values do not fit the pattern '" + in.string(0) + "'", "give one for each %s, %d or %f");
    }

    private static String substringIndex(String text, String separator, long n) {
        if (n == 0 || separator.isEmpty()) {
            return "";
        }
        int at = n > 0 ? -separator.length() : text.length();
        for (long left = n; left != 0; left -= Long.signum(n)) {
            at = n > 0
                    ? text.indexOf(separator, at + separator.length())
                    : text.lastIndexOf(separator, at - separator.length());
            if (at < 0) {
                return text;
            }
        }
        return n > 0 ? text.substring(0, at) : text.substring(at + separator.length());
    }

    private static long locate(String part, String text, long from) {
        if (from < 1 || from > text.codePointCount(0, text.length()) + 1L) {
            return 0;
        }
        int found = text.indexOf(part, text.offsetByCodePoints(0, (int) from - 1));
        return found < 0 ? 0 : text.codePointCount(0, found) + 1L;
    }

    /** A constant part becomes LIKE, which a cluster can answer. */
    static Expr hasPart(CallSite call, List<Expr> in, String name, String before, String after) {
        return Exprs.valueOf(in.get(1)) instanceof String part
                ? new Comparisons(call.typing())
                        .like(in.get(0), Exprs.literal(before + Comparisons.plainInLike(part) + after), '\\', false)
                : new Expr.Call(Routine.sql(name, name + "({0}, {1})", Routine.Trait.ANY_ELEMENT), in, Scalar.BOOLEAN);
    }
}
