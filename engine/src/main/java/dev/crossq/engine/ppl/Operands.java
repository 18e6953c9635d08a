package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Names;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.regex.JavaRegex;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.List;

/** Reads the fields and words that a command is given. */
public record Operands(Scope scope, Analysis analysis) {
    public Expr field(Expression.Name name) {
        return analysis.expressions(scope).field(name.path(), name.span());
    }

    /** The name of the field that a command replaces when it is given this one, which may have an alias before it. */
    public String target(Expression.Name name) {
        return Fields.target(scope, name);
    }

    /** A field or a call that must give text, or an address or JSON, which are read as text. */
    public Expr text(Expression written) {
        String path = written instanceof Expression.Name name ? name.path() : null;
        Expr value = Typing.spread(
                written instanceof Expression.Name name
                        ? field(name)
                        : analysis.expressions(scope).analyze(written));
        Type type = value.type();
        if (type.isNumeric() || type.isTemporal() || type == Scalar.BOOLEAN) {
            throw path == null
                    ? QueryException.invalid(
                            written.span(),
                            "expected a string, but this has type " + type.typeName(),
                            "wrap it in tostring()")
                    : QueryException.invalid(
                            written.span(),
                            "expected a string field, but '" + path + "' has type " + type.typeName(),
                            "convert it first: eval %1$s = %1$s::string".formatted(Dialect.quoted(path)));
        }
        return type.isString() ? value : analysis.typing().coerce(value, Scalar.KEYWORD);
    }

    /** The field that an option names, or else the message. */
    public Expression.Name fieldOrMessage(Options options, String option, Span command) {
        if (options.get(option) == null && analysis.expressions(scope).find(Names.MESSAGE) != null) {
            return new Expression.Name(command, List.of(Names.MESSAGE));
        }
        return CommandOptions.requiredField(options, option);
    }

    /** The word's text, or the value of the parameter that it names. */
    public String constant(Word word) {
        return CommandOptions.bound(word, analysis).text();
    }

    /** A word that must be a regular expression. */
    public String regex(Word word) {
        return JavaRegex.compile(constant(word), word.span()).pattern();
    }

    /** What the result calls a key or an aggregate. */
    public String label(Aliased written) {
        return GroupKeys.nameOf(written, analysis);
    }

    /** Whether a key is not null. A span is null just where its field is, which a cluster can test. */
    public static Expr isPresent(Expr key) {
        return Exprs.notNull(
                key instanceof Expr.Call call && call.routine().is(Routine.Trait.EACH_ELEMENT)
                        ? call.arguments().get(0)
                        : key);
    }
}
