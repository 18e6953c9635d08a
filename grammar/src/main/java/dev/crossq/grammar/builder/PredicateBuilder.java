package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.comparator;
import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.BoundsContext;
import dev.crossq.grammar.generated.QueryParser.ComparisonContext;
import dev.crossq.grammar.generated.QueryParser.ExpressionContext;
import dev.crossq.grammar.generated.QueryParser.IdentityContext;
import dev.crossq.grammar.generated.QueryParser.LikenessContext;
import dev.crossq.grammar.generated.QueryParser.MatchingContext;
import dev.crossq.grammar.generated.QueryParser.MembershipContext;
import dev.crossq.grammar.generated.QueryParser.TestContext;
import dev.crossq.grammar.generated.QueryParser.ValueContext;
import dev.crossq.grammar.generated.QueryParser.WordSearchContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the tests that follow a value: comparisons, IS, IN, BETWEEN and LIKE. */
final class PredicateBuilder {
    private final ExpressionBuilder expressions;

    PredicateBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    Expression build(ValueContext value, List<TestContext> tests) {
        if (tests.size() == 1
                && tests.get(0) instanceof ComparisonContext test
                && test.value() != null
                && ExpressionBuilder.isList(value)) {
            Operator operator = comparator(test.comparator());
            if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
                return negateIf(operator == Operator.NOT_EQUAL, equalRows(expressions.items(value), test.value()));
            }
        }
        for (int i = 1; i < tests.size(); i++) {
            refuseChain(tests.get(i - 1), tests.get(i));
        }
        boolean mayBeRow = !tests.isEmpty()
                && tests.get(0) instanceof MatchingContext first
                && first.match() instanceof MembershipContext;
        List<Expression> subject = mayBeRow ? expressions.items(value) : List.of(expressions.build(value));
        for (TestContext test : tests) {
            subject = List.of(apply(span(value.start, test.stop), subject, test));
        }
        return subject.get(0);
    }

    /** {@code 1 < a < 5} and {@code a = 1 || b = 2} would test the outcome of a test, which is never what is meant. */
    private static void refuseChain(TestContext before, TestContext test) {
        List<ValueContext> values = (before instanceof MatchingContext matching ? matching.match() : before)
                .getRuleContexts(ValueContext.class);
        if (!values.isEmpty() && values.get(values.size() - 1).sum().size() > 1) {
            throw unexpected(test.start, "|| joins text; write OR between conditions");
        }
        if (before instanceof ComparisonContext
                && test instanceof ComparisonContext
                && test.stop.getType() != QueryParser.TRUE
                && test.stop.getType() != QueryParser.FALSE) {
            throw unexpected(
                    test.start, "join two comparisons with AND, or put the first in brackets to test its outcome");
        }
    }

    private Expression apply(Span span, List<Expression> row, TestContext test) {
        return test.accept(new QueryParserBaseVisitor<Expression>() {
            @Override
            public Expression visitComparison(ComparisonContext rule) {
                return compare(span, row.get(0), rule);
            }

            @Override
            public Expression visitIdentity(IdentityContext rule) {
                return identity(span, row.get(0), rule);
            }

            @Override
            public Expression visitWordSearch(WordSearchContext rule) {
                return new Expression.Call(span, "match", List.of(row.get(0), expressions.build(rule.value())));
            }

            @Override
            public Expression visitMatching(MatchingContext rule) {
                return negateIf(rule.NOT() != null, rule.match().accept(this));
            }

            @Override
            public Expression visitMembership(MembershipContext rule) {
                return membership(span, row, rule);
            }

            @Override
            public Expression visitBounds(BoundsContext rule) {
                return operation(span, Operator.BETWEEN, row.get(0), expressions.all(rule.value()));
            }

            @Override
            public Expression visitLikeness(LikenessContext rule) {
                return connect(
                        span,
                        Operator.OR,
                        map(patterns(rule.value(0)), pattern -> likeness(span, row.get(0), pattern, rule)));
            }
        });
    }

    private Expression compare(Span span, Expression value, ComparisonContext rule) {
        Operator operator = comparator(rule.comparator());
        if (rule.ANY() == null) {
            Expression other = expressions.build(rule.value());
            if (operator == Operator.EQUAL) {
                // An array that is compared already stands for any of its elements.
                other = Objects.requireNonNullElse(insideAny(other), other);
            }
            return new Expression.Operation(span, operator, List.of(value, other));
        }
        boolean all = rule.ANY().getText().equalsIgnoreCase("all");
        if (operator == Operator.SAME) {
            throw unexpected(rule.ANY().getSymbol(), "<=> compares two values");
        }
        Operator any = all ? opposite(operator) : operator;
        Query query = expressions.subquery(rule.subquery());
        return negateIf(
                all,
                any == Operator.EQUAL
                        ? new Expression.InQuery(span, List.of(value), query)
                        : new Expression.AnyQuery(span, value, any, query));
    }

    private static Operator opposite(Operator comparison) {
        return switch (comparison) {
            case EQUAL -> Operator.NOT_EQUAL;
            case LESS -> Operator.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Operator.LESS;
            default -> Operator.EQUAL;
        };
    }

    private Expression identity(Span span, Expression value, IdentityContext rule) {
        boolean negated = rule.NOT() != null;
        if (rule.DISTINCT() != null) {
            return negateIf(
                    !negated,
                    new Expression.Operation(span, Operator.SAME, List.of(value, expressions.build(rule.value()))));
        }
        if (rule.TRUE() != null || rule.FALSE() != null) {
            return negateIf(
                    negated,
                    new Expression.Operation(
                            span, Operator.SAME, List.of(value, word(rule.stop).asValue())));
        }
        if (rule.NAME() != null && !List.of("missing", "unknown").contains(lowerCase(rule.stop))) {
            throw unexpected(rule.stop, "expected NULL, TRUE, FALSE or DISTINCT FROM");
        }
        return negateIf(negated, new Expression.Operation(span, Operator.IS_NULL, List.of(value)));
    }

    /** One pattern, or those of {@code ("a*", "b*")} or {@code ANY (ARRAY['a%', 'b%'])}. */
    private List<Expression> patterns(ValueContext rule) {
        List<Expression> items = expressions.items(rule);
        return items.size() == 1
                        && insideAny(items.get(0)) instanceof Expression.Call array
                        && array.name().equalsIgnoreCase("array")
                        && !array.arguments().isEmpty()
                ? array.arguments()
                : items;
    }

    /** The argument of {@code ANY (…)}; null for anything else. */
    private static @Nullable Expression insideAny(Expression value) {
        return value instanceof Expression.Call any
                        && any.name().equalsIgnoreCase("any")
                        && any.arguments().size() == 1
                ? any.arguments().get(0)
                : null;
    }

    private Expression likeness(Span span, Expression value, Expression pattern, LikenessContext likeness) {
        String written = lowerCase(likeness.operator);
        Operator operator = switch (likeness.operator.getType()) {
            case QueryParser.LIKE -> Operator.LIKE;
            case QueryParser.ILIKE -> Operator.ILIKE;
            case QueryParser.CONTAINS -> Operator.CONTAINS;
            default -> written.equals("rlike") ? Operator.RLIKE : Operator.REGEXP;
        };
        if (likeness.ESCAPE() != null && operator != Operator.LIKE && operator != Operator.ILIKE) {
            throw unexpected(likeness.ESCAPE().getSymbol(), "only LIKE has an escape character");
        }
        if (likeness.TILDE() != null) {
            Expression flagged = written.endsWith("*")
                    ? operation(span, Operator.CONCAT, new Expression.Literal(span, "(?i)"), List.of(pattern))
                    : pattern;
            return negateIf(written.startsWith("!"), new Expression.Call(span, "regexp_like", List.of(value, flagged)));
        }
        return operation(
                span,
                operator,
                value,
                likeness.ESCAPE() == null ? List.of(pattern) : List.of(pattern, expressions.build(likeness.value(1))));
    }

    private Expression membership(Span span, List<Expression> row, MembershipContext rule) {
        if (rule.subquery() != null) {
            return new Expression.InQuery(span, row, expressions.subquery(rule.subquery()));
        } else if (rule.PARAMETER() != null) {
            if (row.size() > 1) {
                throw unexpected(rule.stop, "a parameter lists single values");
            }
            return operation(
                    span, Operator.IN, row.get(0), List.of(word(rule.stop).asValue()));
        }
        List<ExpressionContext> items = rule.expressionList().expression();
        if (row.size() > 1) {
            return connect(span, Operator.OR, map(items, item -> equalRows(row, item)));
        }
        List<Expression> candidates = expressions.all(items);
        if (candidates.size() == 1 && candidates.get(0) instanceof Expression.ScalarQuery doublyBracketed) {
            return new Expression.InQuery(span, row, doublyBracketed.query());
        }
        return operation(span, Operator.IN, row.get(0), candidates);
    }

    private Expression equalRows(List<Expression> row, ParserRuleContext candidate) {
        List<Expression> values = expressions.items(candidate);
        Span span = span(candidate);
        if (values.size() != row.size()) {
            throw new SyntaxException(span, "expected a list of " + row.size() + " values here", null);
        }
        List<Expression> equalities = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            equalities.add(new Expression.Operation(span, Operator.EQUAL, List.of(row.get(i), values.get(i))));
        }
        return connect(span, Operator.AND, equalities);
    }

    private static Expression connect(Span span, Operator operator, List<Expression> operands) {
        return operands.size() == 1 ? operands.get(0) : new Expression.Operation(span, operator, List.copyOf(operands));
    }

    private static Expression operation(Span span, Operator operator, Expression first, List<Expression> rest) {
        List<Expression> operands = new ArrayList<>(List.of(first));
        operands.addAll(rest);
        return new Expression.Operation(span, operator, List.copyOf(operands));
    }

    static Expression negateIf(boolean negated, Expression condition) {
        return negated ? new Expression.Operation(condition.span(), Operator.NOT, List.of(condition)) : condition;
    }
}
