package dev.crossq.engine.analysis;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.Arithmetic;
import dev.crossq.engine.function.Comparisons;
import dev.crossq.engine.function.Family;
import dev.crossq.engine.function.Subject;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.WholeQuotients;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers operators to typed expressions. */
final class Operations {
    private static final Expr MICROSECOND = Exprs.literal("microsecond");
    private static final Expr MICROSECONDS_IN_SECOND = Exprs.literal(1e6);

    private final ExpressionAnalyzer analyzer;
    private final Typing typing;
    private final Comparisons comparisons;
    private final Arithmetic arithmetic;

    Operations(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
        this.typing = analyzer.analysis().typing();
        this.comparisons = analyzer.analysis().comparisons();
        this.arithmetic = analyzer.analysis().arithmetic();
    }

    Expr lower(Expression.Operation operation) {
        Operator operator = operation.operator();
        Expr field = operator == Operator.SUBTRACT ? dashedField(operation) : null;
        if (field != null) {
            return field;
        }
        Expression.Call call = asCall(operation);
        if (call != null) {
            return analyzer.analyze(call);
        }
        List<Expr> in = operands(operation);
        Expr special = inDialect(analyzer.dialect(operation), operator, in);
        if (special != null) {
            return special;
        }
        Analysis analysis = analyzer.analysis();
        return operator == Operator.DIVIDE && !analyzer.isExpansion(operation)
                ? WholeQuotients.warningOfRemainder(
                        apply(operator, in), analysis.textOf(operation.span()), analysis.activity()::warn)
                : apply(operator, in);
    }

    /** What an operator means on times, or where the dialect gives it a meaning of its own; else null. */
    private @Nullable Expr inDialect(Dialect dialect, Operator operator, List<Expr> in) {
        Expr first = in.get(0);
        Expr last = in.get(in.size() - 1);
        boolean lucene = dialect.has(Dialect.Trait.LUCENE_PATTERNS) && in.size() == 2;
        boolean seconds =
                dialect.has(Dialect.Trait.TIMES_AS_SECONDS) && first.type().isTimestamp();
        boolean days = first.type() == Scalar.DATE && last.type().isIntegral();
        return switch (operator) {
            case LIKE -> lucene ? PatternTests.like(first, last, analyzer.analysis()) : null;
            case RLIKE -> lucene ? PatternTests.rlike(first, last, analyzer.analysis()) : null;
            case ADD ->
                days
                        ? analyzer.call("date_add", first, last)
                        : seconds && last.type().isNumeric() ? afterSeconds(first, last) : null;
            case SUBTRACT -> {
                if (days) {
                    yield analyzer.call("date_sub", first, last);
                } else if (seconds && last.type().isTimestamp()) {
                    yield arithmetic.divide(
                            analyzer.call("timestampdiff", MICROSECOND, last, first), MICROSECONDS_IN_SECOND);
                }
                yield seconds && last.type().isNumeric() ? afterSeconds(first, arithmetic.negate(last)) : null;
            }
            default -> null;
        };
    }

    private Expr afterSeconds(Expr time, Expr seconds) {
        Expr amount = analyzer.call("round", arithmetic.multiply(seconds, MICROSECONDS_IN_SECOND));
        return analyzer.call("timestampadd", MICROSECOND, typing.coerce(amount, Scalar.LONG), time);
    }

    /** The call that the operation is another spelling of, if any. */
    private static Expression.@Nullable Call asCall(Expression.Operation operation) {
        Operator operator = operation.operator();
        Expression first = operation.operands().get(0);
        Expression last = operation.operands().get(operation.operands().size() - 1);
        if ((operator == Operator.ADD || operator == Operator.SUBTRACT) && last instanceof Expression.Interval) {
            return new Expression.Call(
                    operation.span(), operator == Operator.ADD ? "date_add" : "date_sub", List.of(first, last));
        } else if (operator == Operator.ADD && first instanceof Expression.Interval) {
            return new Expression.Call(operation.span(), "date_add", List.of(last, first));
        } else if (operator == Operator.EQUAL
                && first instanceof Expression.Name
                && last instanceof Expression.Call search
                && Family.RELEVANCE.has(search.name().toLowerCase(Locale.ROOT))
                && search.arguments().size() == 1) {
            // title = match_query('words') is an older spelling of match_query(title, 'words').
            return new Expression.Call(
                    operation.span(),
                    search.name(),
                    List.of(first, search.arguments().get(0)));
        }
        return null;
    }

    private List<Expr> operands(Expression.Operation operation) {
        List<Expression> operands = asInSpl(operation);
        return switch (operation.operator()) {
            case AND, OR, XOR, NOT -> operands.stream().map(analyzer::condition).toList();
            case EQUAL, NOT_EQUAL, IN -> {
                Expr first = analyzer.analyze(operands.get(0));
                ExpressionAnalyzer others =
                        first.type().isString() ? analyzer.with(ExpressionAnalyzer.Leniency.BESIDE_TEXT) : analyzer;
                yield Stream.concat(
                                Stream.of(first),
                                operands.stream().skip(1).flatMap(operand -> candidates(operation, operand, others)))
                        .toList();
            }
            case CONCAT -> operands.stream().map(this::partOfText).toList();
            default -> operands.stream().map(analyzer::analyze).toList();
        };
    }

    /** After IN, a parameter is a list. */
    private static Stream<Expr> candidates(
            Expression.Operation operation, Expression operand, ExpressionAnalyzer analyzer) {
        return operation.operator() == Operator.IN && operand instanceof Expression.Parameter list
                ? SourceParameters.values(
                                list.name(), analyzer.analysis().options().parameters())
                        .stream()
                        .map(value -> new Expr.Literal(value, Scalar.TEXT))
                : Stream.of(analyzer.analyze(operand));
    }

    /**
     * The operands as SPL means them, where they would otherwise mean nothing: {@code 'log.level' = "ERROR"} tests a field,
     * and a number that {@code _time} is compared with is seconds since 1970.
     */
    private List<Expression> asInSpl(Expression.Operation operation) {
        List<Expression> operands = new ArrayList<>(operation.operands());
        boolean joinsText = operation.operator() == Operator.CONCAT
                || (operation.operator() == Operator.ADD
                        && operands.get(1) instanceof Expression.Literal last
                        && last.value() instanceof String);
        String name = analyzer.quotedField(operands.get(0));
        if (name != null && !joinsText && operands.stream().allMatch(Expression.Literal.class::isInstance)) {
            operands.set(0, new Expression.Name(operands.get(0).span(), List.of(name)));
        } else if (operands.get(0) instanceof Expression.Name time
                && time.path().equals("_time")
                && analyzer.analyze(time).type().isTimestamp()
                && operation.operator() != Operator.ADD
                && operation.operator() != Operator.SUBTRACT) {
            operands.replaceAll(
                    operand -> operand instanceof Expression.Literal literal && literal.value() instanceof Number
                            ? new Expression.Call(operand.span(), "from_unixtime", List.of(operand))
                            : operand);
        }
        return operands;
    }

    /** Refuses {@code a = 'x' || isnull(b)}, which would compare a with joined text and match nothing. */
    private Expr partOfText(Expression operand) {
        Expr value = analyzer.analyze(operand);
        if (value.type() == Scalar.BOOLEAN
                && (operand instanceof Expression.Call || operand instanceof Expression.Operation)) {
            throw QueryException.invalid(
                    operand.span(),
                    "|| joins text, but this is a condition",
                    "write OR, or cast the condition to a string");
        }
        return value;
    }

    /** {@code user-agent} reads as a subtraction, but names a field if there is one. */
    private @Nullable Expr dashedField(Expression.Operation subtraction) {
        String text = analyzer.analysis().textOf(subtraction.span());
        boolean isField = text.chars().allMatch(c -> Character.isLetterOrDigit(c) || "_@.-".indexOf(c) >= 0)
                && analyzer.find(text) != null;
        return isField ? analyzer.field(text, subtraction.span()) : null;
    }

    Expr apply(Operator operator, List<Expr> in) {
        Expr first = in.get(0);
        Expr last = in.get(in.size() - 1);
        return switch (operator) {
            case AND -> Exprs.and(in);
            case OR -> comparisons.or(in);
            case XOR -> Exprs.not(new Expr.Compare(Comparison.EQUAL, first, last));
            case NOT -> Exprs.not(first);
            case EQUAL -> comparisons.compare(Comparison.EQUAL, first, last);
            case NOT_EQUAL -> Exprs.not(comparisons.compare(Comparison.EQUAL, first, last));
            case LESS -> comparisons.compare(Comparison.LESS, first, last);
            case LESS_OR_EQUAL -> comparisons.compare(Comparison.LESS_OR_EQUAL, first, last);
            case GREATER -> comparisons.compare(Comparison.GREATER, first, last);
            case GREATER_OR_EQUAL -> comparisons.compare(Comparison.GREATER_OR_EQUAL, first, last);
            case SAME -> comparisons.compare(Comparison.SAME, first, last);
            case IS_NULL -> new Expr.IsNull(first);
            case IN -> Subject.tested(first, in.size() - 1, value -> comparisons.in(value, in.subList(1, in.size())));
            case BETWEEN -> Subject.tested(first, 2, value -> between(value, in.get(1), last));
            case LIKE, ILIKE -> comparisons.like(first, in.get(1), in.size() > 2 ? escape(last) : '\\', true);
            case CONTAINS -> contains(first, last);
            case REGEXP, RLIKE -> analyzer.call("regexp", first, last);
            case ADD -> joinsText(first, last) ? concat(first, last) : arithmetic.add(notTime(first), last);
            case SUBTRACT -> arithmetic.subtract(notTime(first), last);
            case MULTIPLY -> arithmetic.multiply(first, last);
            case DIVIDE -> arithmetic.divide(first, last);
            case QUOTIENT -> wholePart(arithmetic.divide(first, last));
            case MODULO -> arithmetic.modulo(first, last);
            case NEGATE -> arithmetic.negate(first);
            case CONCAT -> concat(first, last);
        };
    }

    private static Expr notTime(Expr operand) {
        if (operand.type().isTemporal()) {
            throw QueryException.invalid(
                    null,
                    "expected a number, but found " + operand.type().typeName(),
                    "shift a time with + INTERVAL 1 DAY, and measure between two with timestampdiff(SECOND, from, to)");
        }
        return operand;
    }

    private Expr between(Expr value, Expr low, Expr high) {
        return Exprs.and(
                comparisons.compare(Comparison.GREATER_OR_EQUAL, value, low),
                comparisons.compare(Comparison.LESS_OR_EQUAL, value, high));
    }

    private Expr wholePart(Expr number) {
        return number.type().isIntegral()
                ? number
                : typing.cast(analyzer.call("truncate", number, Exprs.literal(0)), Scalar.LONG, Expr.OnFailure.ERROR);
    }

    private static char escape(Expr given) {
        if (Exprs.valueOf(given) instanceof String text && text.length() == 1) {
            return text.charAt(0);
        }
        throw QueryException.invalid("ESCAPE takes one character");
    }

    private Expr contains(Expr value, Expr part) {
        Expr constant = analyzer.analysis().constant(typing.coerce(part, Scalar.KEYWORD), "the text after contains");
        Expr pattern = Exprs.valueOf(constant) instanceof String text
                ? Exprs.literal("%" + Comparisons.plainInLike(text) + "%")
                : constant;
        return comparisons.like(value, pattern, '\\', true);
    }

    /** {@code +} joins two texts, or a text that spells no number with anything. */
    private static boolean joinsText(Expr a, Expr b) {
        return (a.type().isString() && b.type().isString()) || isWords(a) || isWords(b);
    }

    private static boolean isWords(Expr value) {
        return Exprs.valueOf(value) instanceof String text && Conversions.decimal(text) == null;
    }

    private Expr concat(Expr a, Expr b) {
        return Routine.sql("||", "{0} || {1}")
                .call(Scalar.KEYWORD, typing.coerce(a, Scalar.KEYWORD), typing.coerce(b, Scalar.KEYWORD));
    }
}
