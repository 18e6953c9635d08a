package dev.crossq.engine.function.regex;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Functions that take a regular expression, in Java's syntax. */
public final class RegexFunctions {
    private static final String TEST = "text: string, pattern: string -> ";
    private static final String REPLACE = "text: string, pattern: string, replacement: string -> string";

    private RegexFunctions() {}

    public static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("regexp_match", "regexp_like", "regex_match")
                        .summary("Whether the pattern matches some part of the text.")
                        .example("regexp_match('disk full', 'full|empty')", "true")
                        .build(TEST + "boolean", RegexFunctions::find),
                FunctionEntry.scalar("regexp")
                        .only(Language.PPL)
                        .summary("Whether the pattern matches some part of the text. Also written text REGEXP pattern.")
                        .example("'disk full' REGEXP 'f.ll'", "true")
                        .build(TEST + "boolean", RegexFunctions::find),
                FunctionEntry.scalar("regexp")
                        .only(Language.SQL)
                        .summary("1 if the pattern matches all of the text, else 0. Also written text REGEXP pattern.")
                        .example("'disk full' REGEXP 'disk.*'", "1")
                        .build(
                                TEST + "integer",
                                (call, in) ->
                                        Exprs.widen(Regexes.matches(in.get(0), pattern(call, in)), Scalar.INTEGER)),
                FunctionEntry.scalar("regexp_replace")
                        .summary(
                                "Replaces every match. In the replacement, $1 or \\1 stands for the first group. With flags, i sets case aside, and without g only the first match is replaced.")
                        .example("regexp_replace('web-07', '([a-z]+)-([0-9]+)', '$2.$1')", "07.web")
                        .build(REPLACE, RegexFunctions::replace)
                        .build(
                                "text: string, pattern: string, replacement: string, flags: const string -> string",
                                RegexFunctions::replaceWithFlags),
                FunctionEntry.scalar("regexp_extract")
                        .summary("The first match, or one of its groups; null if there is none.")
                        .example("regexp_extract('took=12ms', 'took=([0-9]+)', 1)", "12")
                        .java(
                                "text: string, pattern: string, [group: long] -> string",
                                in -> JavaRegex.<@Nullable String>match(
                                        in.string(1), in.string(0), match -> match.find() ? group(match, in) : null)),
                FunctionEntry.scalar("regexp_extract_all")
                        .summary("Every match, or one group of each.")
                        .example("regexp_extract_all('a1b22', '[0-9]+')", "[\"1\",\"22\"]")
                        .java(
                                "text: string, pattern: string, [group: long] -> array<string>",
                                in -> JavaRegex.match(
                                        in.string(1),
                                        in.string(0),
                                        match -> match.results()
                                                .map(found -> group(found, in))
                                                .toList())),
                FunctionEntry.scalar("regexp_split")
                        .summary("The pieces of text between the matches.")
                        .example("regexp_split('a1b22c', '[0-9]+')", "[\"a\",\"b\",\"c\"]")
                        .java(
                                "text: string, pattern: string -> array<string>",
                                in -> JavaRegex.split(in.string(1), in.string(0))),
                FunctionEntry.scalar("replace")
                        .only(Language.PPL)
                        .summary("Replaces every match of a regular expression, as regexp_replace does.")
                        .example("replace('a1b22', '[0-9]+', '#')", "a#b#")
                        .build(REPLACE, RegexFunctions::replace),
                FunctionEntry.scalar("mvfind")
                        .summary(
                                "The index, from 0, of the first element in which the pattern is found; null if there is none.")
                        .example("mvfind(array('info', 'error 7'), '[0-9]')", "1")
                        .build("values: array<string>, pattern: string -> integer", RegexFunctions::firstFound));
    }

    private static Expr find(CallSite call, List<Expr> in) {
        return Regexes.find(in.get(0), pattern(call, in));
    }

    private static Expr replace(CallSite call, List<Expr> in) {
        return Regexes.replace(in.get(0), pattern(call, in), in.get(2), Regexes.EVERY);
    }

    private static Expr replaceWithFlags(CallSite call, List<Expr> in) {
        String flags = call.text(3);
        if (!flags.matches("[gic]*")) {
            throw call.error("the flags of regexp_replace are g, i and c", null);
        }
        Expr pattern = flags.contains("i") ? call.call("concat", Exprs.literal("(?i)"), in.get(1)) : in.get(1);
        return Regexes.replace(in.get(0), pattern, in.get(2), flags.contains("g") ? Regexes.EVERY : 1);
    }

    private static @Nullable String group(MatchResult match, Arguments in) {
        long group = in.size() > 2 ? in.integer(2) : 0;
        if (group < 0 || group > match.groupCount()) {
            throw QueryException.invalid("the pattern has no group " + group);
        }
        return match.group((int) group);
    }

    private static Expr firstFound(CallSite call, List<Expr> in) {
        return Routine.java("mvfind", arguments -> {
                    List<?> values = arguments.list(0);
                    for (int i = 0; i < values.size(); i++) {
                        if (values.get(i) instanceof String text
                                && JavaRegex.match(arguments.string(1), text, Matcher::find)) {
                            return (long) i;
                        }
                    }
                    return null;
                })
                .call(Scalar.INTEGER, in.get(0), pattern(call, in));
    }

    /** The second argument, with a mistake in a constant one placed there. */
    private static Expr pattern(CallSite call, List<Expr> in) {
        Expression syntax = call.syntax(1);
        if (syntax != null && Exprs.valueOf(in.get(1)) instanceof String regex) {
            JavaRegex.compile(regex, syntax.span());
        }
        return in.get(1);
    }
}
