package dev.crossq.engine.ppl.field;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.List;
import java.util.Objects;

/** {@code INSIST f::T} is {@code EVAL f = CASE(IS_MAPPED("f"), f, EXTRACT_FROM_SOURCE("f"))::T}. */
public final class InsistLowering implements Lowering<FieldCommand.Insist> {
    @Override
    public Relation lower(FieldCommand.Insist insist, Relation input, Analysis analysis) {
        if (input.scope().sources().isEmpty()) {
            throw QueryException.invalid(
                    null,
                    "INSIST needs the documents of an index, and these rows no longer are those",
                    "move it before stats, top, append and their like");
        }
        Relation rows = input;
        for (FieldCommand.Insisted field : insist.fields()) {
            rows = insist(field, withMapped(field.field().path(), rows, analysis), analysis);
        }
        return rows;
    }

    /** Brings back a mapped field that an earlier command dropped. */
    private static Relation withMapped(String path, Relation rows, Analysis analysis) {
        Column mapped = analysis.field(rows.scope().sources().get(0).table(), path);
        return mapped == null || Fields.analyzer(rows, analysis).find(path) != null
                ? rows
                : rows.set(path, mapped.ref());
    }

    private static Relation insist(FieldCommand.Insisted field, Relation rows, Analysis analysis) {
        Span span = field.span();
        String path = field.field().path();
        List<Expression> argument = List.of(new Expression.Literal(span, path));
        Expression choice = new Expression.Case(
                span,
                List.of(new Expression.When(new Expression.Call(span, "is_mapped", argument), field.field())),
                new Expression.Call(span, "extract_from_source", argument));
        ExpressionAnalyzer analyzer = Fields.analyzer(rows, analysis);
        if (field.type() != null) {
            return rows.set(path, analyzer.analyze(new Expression.Cast(span, choice, field.type(), true)));
        }
        Expr known = analyzer.find(path);
        boolean typed = known != null && !known.type().equals(Type.Document.JSON);
        return rows.set(
                path,
                analyzer.cast(
                        choice, typed ? Objects.requireNonNull(known).type() : Scalar.KEYWORD, Expr.OnFailure.WARN));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "insist",
                "insist FIELD[::TYPE], ...",
                "Reads a field whether or not it is mapped: from the mapping where an index has it, and else from _source. With no type it keeps the mapped one, or is text.",
                "FROM logs | INSIST retries::LONG | STATS n = COUNT(*) BY retries"));
    }
}
