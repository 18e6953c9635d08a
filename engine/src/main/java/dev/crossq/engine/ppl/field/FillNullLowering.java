package dev.crossq.engine.ppl.field;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class FillNullLowering implements Lowering<FieldCommand.FillNull> {
    @Override
    public Relation lower(FieldCommand.FillNull fill, Relation input, Analysis analysis) {
        ExpressionAnalyzer analyzer = analysis.expressions(input.scope());
        Map<String, Expr> values = new LinkedHashMap<>();
        if (fill.forAll() != null) {
            Expr filler = analyzer.analyze(fill.forAll());
            input.scope()
                    .visible()
                    .forEach(field -> values.put(field.name(), filled(field.name(), field.ref(), filler, analysis)));
        }
        for (FieldCommand.Assignment assignment : fill.fields()) {
            String name = Fields.target(input.scope(), assignment.field());
            if (values.put(
                            name,
                            filled(
                                    name,
                                    analyzer.analyze(assignment.field()),
                                    analyzer.analyze(assignment.value()),
                                    analysis))
                    != null) {
                throw QueryException.invalid(assignment.field().span(), "'" + name + "' is listed twice");
            }
        }
        return input.set(values);
    }

    private static Expr filled(String name, Expr field, Expr filler, Analysis analysis) {
        Type type = field.type();
        if (Types.widen(type, filler.type()) != null) {
            return analysis.typing().firstOf(field, filler);
        } else if (Exprs.valueOf(filler) instanceof String text
                && (type.isTemporal() || type == Scalar.IP)
                && analysis.typing().conversions().convert(text, type) != null) {
            return Exprs.coalesce(field, analysis.typing().coerce(filler, type));
        } else if (type.equals(Type.Document.JSON)) {
            return Exprs.coalesce(analysis.typing().coerce(field, filler.type()), filler);
        }
        throw QueryException.invalid(
                null,
                "'" + name + "' is " + type.typeName() + ", so it cannot be filled with "
                        + filler.type().typeName(),
                "list the fields to fill, or give each its own value: fillnull using a = 0, b = 'none'");
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "fillnull",
                "fillnull with VALUE [in FIELD, ...] | using FIELD = VALUE, ... | value=VALUE [FIELD ...]",
                "Replaces nulls in some fields, or in all, with a value of their type.",
                "source=logs | fillnull with 'anonymous' in user | top 3 user"));
    }
}
