package dev.crossq.engine.function.regex;

import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.regex.Matcher;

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
                        .summary("Replaces every match. In the replacement, $1 or \\1 stands for the first group.")
                        .example("regexp_replace('web-07', '([a-z]+)-([0-9]+)', '$2.$1')", "07.web")
                        .build(REPLACE, RegexFunctions::replace),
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
