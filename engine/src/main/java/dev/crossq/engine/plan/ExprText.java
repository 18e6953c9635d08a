package dev.crossq.engine.plan;

import dev.crossq.engine.type.ValueText;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Expressions as people read them, for explanations and errors. */
public final class ExprText {
    private static final int LONGEST = 200;
    private static final int CANDIDATES_SHOWN = 8;

    private ExprText() {}

    public static String of(Expr expr) {
        String text = write(expr);
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text;
    }

    public static String of(AggregateCall call) {
        return call.routine().label() + "(" + (call.distinct() ? "distinct " : "") + join(call.arguments(), ", ")
                + (call.order().isEmpty()
                        ? ""
                        : call.order().stream().map(ExprText::of).collect(Collectors.joining(", ", " order by ", "")))
                + ")" + (call.filter().equals(Exprs.TRUE) ? "" : " where " + of(call.filter()));
    }

    public static String of(SortKey key) {
        return of(key.value()) + (key.descending() ? " desc" : "");
    }

    /** What a message calls the expression's value: the first column that it uses. */
    public static String subject(Expr expr) {
        return Exprs.columns(expr).stream().findFirst().map(Column::name).orElse("a value");
    }

    private static String write(Expr expr) {
        if (expr instanceof Expr.Ref ref) {
            return ref.column().name();
        } else if (expr instanceof Expr.Literal literal) {
            return value(literal.value());
        } else if (expr instanceof Expr.And || expr instanceof Expr.Or) {
            return join(expr.operands(), expr instanceof Expr.And ? " and " : " or ");
        } else if (expr instanceof Expr.Not not) {
            return "not " + operand(not.operand());
        } else if (expr instanceof Expr.Compare compare) {
            return join(compare.operands(), " " + compare.comparison().symbol().toLowerCase(Locale.ROOT) + " ");
        } else if (expr instanceof Expr.In in) {
            return operand(in.value())
                    + in.candidates().stream()
                            .limit(CANDIDATES_SHOWN)
                            .map(ExprText::value)
                            .collect(Collectors.joining(
                                    ", ", " in (", in.candidates().size() > CANDIDATES_SHOWN ? ", …)" : ")"));
        } else if (expr instanceof Expr.IsNull isNull) {
            return operand(isNull.operand()) + " is null";
        } else if (expr instanceof Expr.Cast cast) {
            return operand(cast.operand()) + "::" + cast.type().typeName();
        } else if (expr instanceof Expr.Call call) {
            return isInfix(call)
                    ? join(call.arguments(), " " + call.routine().label() + " ")
                    : call.routine().label() + "(" + join(call.arguments(), ", ") + ")";
        } else if (expr instanceof Expr.Subquery subquery) {
            return subquery.kind() == Expr.SubqueryKind.IN
                    ? join(subquery.values(), ", ") + " in [subquery]"
                    : subquery.kind() == Expr.SubqueryKind.EXISTS ? "exists [subquery]" : "[subquery]";
        }
        return expr instanceof Expr.Case ? "case(" + join(expr.operands(), ", ") + ")" : join(expr.operands(), ", ");
    }

    private static boolean isInfix(Expr expr) {
        return expr instanceof Expr.Call call
                && !Character.isLetter(call.routine().name().charAt(0));
    }

    private static String operand(Expr expr) {
        return expr instanceof Expr.And || expr instanceof Expr.Or || isInfix(expr)
                ? "(" + write(expr) + ")"
                : write(expr);
    }

    private static String join(List<Expr> operands, String separator) {
        return operands.stream().map(ExprText::operand).collect(Collectors.joining(separator));
    }

    private static String value(@Nullable Object value) {
        String text = value == null ? "null" : ValueText.rfc3339(ZoneOffset.UTC).text(value);
        return value == null || value instanceof Number || value instanceof Boolean ? text : "'" + text + "'";
    }
}
