package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a command's options. None is passed over in silence: it works, is refused, or is said to be overruled. */
public final class CommandOptions {

    private CommandOptions() {}

    /** Refuses any option but these, which are in lower case, and puts each parameter's value in its place. */
    public static Options read(Options written, Analysis analysis, String command, String... names) {
        Map<String, Options.Option> options =
                new LinkedHashMap<>(written.allow(command, names).byName());
        options.replaceAll((name, option) -> new Options.Option(option.span(), bound(option.value(), analysis)));
        return new Options(options);
    }

    /** The word, or the value of the parameter that it names. */
    public static Word bound(Word word, Analysis analysis) {
        if (word.kind() != Word.Kind.PARAMETER) {
            return word;
        }
        Expr value = analysis.expressions(Scope.empty(null)).analyze(word.asValue());
        return new Word(word.span(), String.valueOf(Exprs.valueOf(value)), Word.Kind.STRING);
    }

    /** The field that an option must name. */
    public static Expression.Name requiredField(Options options, String name) {
        Word word = options.get(name);
        if (word == null) {
            throw QueryException.invalid("this command needs " + name + "=FIELD");
        }
        return word.asField();
    }

    /** Fails if the option is given. The message is its name and then {@code problem}. */
    public static void refuse(Options options, String name, String problem, @Nullable String hint) {
        Options.Option option = options.byName().get(name);
        if (option != null) {
            throw QueryException.invalid(option.span(), name + " " + problem, hint);
        }
    }

    /** Warns of each of these that is given where the manual allows it but gives it nothing to do. */
    public static void warnUnused(Options options, Analysis analysis, String where, String... names) {
        for (String name : names) {
            if (options.get(name) != null) {
                analysis.activity().warn(name + " has no effect " + where);
            }
        }
    }
}
