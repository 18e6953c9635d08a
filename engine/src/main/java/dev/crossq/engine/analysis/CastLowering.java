package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.spelling.Lacking;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ast.Expression;
import java.util.Optional;

/** Lowers CAST and {@code ::} as the dialect means them. */
final class CastLowering {
    /** Holds any long, and enough of a fraction to round it. */
    private static final Type EXACT = new Type.Decimal(Type.Decimal.MAX_PRECISION, 9);

    private static final Type WHOLE = new Type.Decimal(Type.Decimal.MAX_PRECISION, 0);
    private static final Routine ROUNDED =
            Routine.sql("rounded half up", "floor({0} + 0.5)", Routine.Trait.EACH_ELEMENT);

    private final ExpressionAnalyzer analyzer;
    private final Typing typing;

    CastLowering(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
        this.typing = analyzer.analysis().typing();
    }

    Expr lower(Expression.Cast cast) {
        Type type = Types.named(cast.type());
        if (type == null) {
            throw QueryException.invalid(
                    cast.span(),
                    "unknown type '" + cast.type() + "'",
                    Optional.ofNullable(Lacking.nearest("to_" + cast.type()))
                            .orElse(Suggestions.didYouMean(cast.type(), Types.names())));
        }
        Dialect dialect = analyzer.dialect(cast);
        Expr.OnFailure onFailure = cast.lenient() ? Expr.OnFailure.WARN : Expr.OnFailure.ERROR;
        Expr written = type.isString() && cast.operand() instanceof Expression.Name
                ? AsWritten.of(operand(cast), analyzer.analysis())
                : null;
        if (written != null) {
            return written;
        } else if (cast.lenient() && dialect.has(Dialect.Trait.CONVERTING_CASTS) && !insists(cast)) {
            return converted(Typing.spread(operand(cast)), type == Scalar.DATE ? Scalar.TIMESTAMP : type);
        } else if (cast.operand() instanceof Expression.Case) {
            return analyzer.cast(cast.operand(), type, onFailure);
        } else if (type.isString() && !cast.lenient() && dialect.has(Dialect.Trait.UPPER_CASE_BOOLEANS)) {
            return typing.coerce(analyzer.call("tostring", operand(cast)), type);
        }
        return plain(operand(cast), type, onFailure);
    }

    /** Whether it is what INSIST stands for, whose branches are cast one by one in every dialect. */
    private static boolean insists(Expression.Cast cast) {
        return cast.operand() instanceof Expression.Case choice
                && choice.branches().get(0).condition() instanceof Expression.Call call
                && call.name().equalsIgnoreCase("is_mapped");
    }

    private Expr operand(Expression.Cast cast) {
        return analyzer.with(ExpressionAnalyzer.Leniency.UNDER_CAST).analyze(cast.operand());
    }

    private Expr plain(Expr value, Type type, Expr.OnFailure onFailure) {
        return typing.cast(value, type == Scalar.TIMESTAMP ? typing.instantType(value) : type, onFailure);
    }

    /** As ES|QL's TO_INTEGER and its kin convert. A field whose indices disagree is converted in each of them. */
    private Expr converted(Expr value, Type type) {
        Type from = value.type();
        Expr ready = value;
        if (Names.conflictOf(value) != null) {
            return plain(value, type, Expr.OnFailure.WARN);
        } else if (type.isIntegral() && (from.isString() || (from.isNumeric() && !from.isIntegral()))) {
            ready = ROUNDED.call(
                    from.isString() ? WHOLE : from,
                    from.isString() ? typing.cast(value, EXACT, Expr.OnFailure.WARN) : value);
        } else if (type.isString() && from.isTimestamp()) {
            ready = analyzer.call("format_datetime", value, Exprs.literal("date_time"));
        } else if (type == Scalar.BOOLEAN && from.isString()) {
            return analyzer.analysis().comparisons().like(value, Exprs.literal("true"), '\\', true);
        } else if ((type.isNumeric() && from.isTimestamp()) || (type.isTimestamp() && Types.isFloating(from))) {
            ready = typing.cast(value, Scalar.LONG, Expr.OnFailure.WARN);
        }
        return plain(ready, type, Expr.OnFailure.WARN);
    }
}
