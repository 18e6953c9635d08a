package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Over;
import java.util.List;
import java.util.stream.Stream;

/** Lowers an OVER clause. */
final class OverClause {
    /** As a decimal, a distance in microseconds keeps nanoseconds. */
    private static final Type MICROSECONDS = new Type.Decimal(28, 3);

    private OverClause() {}

    static WindowSpec lower(Over over, ExpressionAnalyzer analyzer) {
        List<SortKey> order = over.order().stream().map(analyzer::sortKey).toList();
        List<Expr> partition = over.partition().stream().map(analyzer::analyze).toList();
        Over.Frame frame = over.frame();
        if (frame == null) {
            return new WindowSpec(partition, order, null);
        }
        Type key = order.size() == 1 ? order.get(0).value().type() : Scalar.NULL;
        if (frame.unit() == Over.Unit.MICROSECONDS) {
            if (!key.isTemporal()) {
                throw QueryException.invalid(
                        "a RANGE frame with an interval needs one ORDER BY key that is a date or a time");
            }
            return new WindowSpec(
                    partition,
                    List.of(order.get(0).map(OverClause::inMicroseconds)),
                    new WindowSpec.Frame(WindowSpec.Unit.RANGE, frame.start(), frame.end()));
        }
        boolean byDistance = frame.unit() == Over.Unit.RANGE
                && Stream.of(frame.start(), frame.end()).anyMatch(bound -> bound != null && bound != 0);
        if (byDistance && !key.isNumeric()) {
            throw QueryException.invalid("a RANGE frame with a distance needs one numeric ORDER BY key");
        }
        return new WindowSpec(
                partition,
                order,
                new WindowSpec.Frame(WindowSpec.Unit.valueOf(frame.unit().name()), frame.start(), frame.end()));
    }

    private static Expr inMicroseconds(Expr time) {
        String sql = time.type() == Scalar.TIMESTAMP_NANOS ? "CAST({0} AS DECIMAL(25, 0)) * 0.001" : "epoch_us({0})";
        return Routine.sql("microseconds of " + time.type(), sql, Routine.Trait.EACH_ELEMENT)
                .call(MICROSECONDS, time);
    }
}
