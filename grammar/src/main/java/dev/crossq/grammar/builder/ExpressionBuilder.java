package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.field;
import static dev.crossq.grammar.builder.Syntax.lowerCase;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.name;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.NumberLiterals;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.CallContext;
import dev.crossq.grammar.generated.QueryParser.CaseWhenContext;
import dev.crossq.grammar.generated.QueryParser.CastContext;
import dev.crossq.grammar.generated.QueryParser.ConjunctionContext;
import dev.crossq.grammar.generated.QueryParser.ConstantContext;
import dev.crossq.grammar.generated.QueryParser.ExclusiveContext;
import dev.crossq.grammar.generated.QueryParser.ExpressionContext;
import dev.crossq.grammar.generated.QueryParser.ExpressionListContext;
import dev.crossq.grammar.generated.QueryParser.IntervalContext;
import dev.crossq.grammar.generated.QueryParser.NameContext;
import dev.crossq.grammar.generated.QueryParser.NestedQueryContext;
import dev.crossq.grammar.generated.QueryParser.OdbcEscapeContext;
import dev.crossq.grammar.generated.QueryParser.OrderByContext;
import dev.crossq.grammar.generated.QueryParser.ParenthesizedContext;
import dev.crossq.grammar.generated.QueryParser.PositionContext;
import dev.crossq.grammar.generated.QueryParser.PredicateContext;
import dev.crossq.grammar.generated.QueryParser.PrimaryContext;
import dev.crossq.grammar.generated.QueryParser.ProductContext;
import dev.crossq.grammar.generated.QueryParser.ReferenceContext;
import dev.crossq.grammar.generated.QueryParser.ShortTypeContext;
import dev.crossq.grammar.generated.QueryParser.SortItemContext;
import dev.crossq.grammar.generated.QueryParser.SubqueryContext;
import dev.crossq.grammar.generated.QueryParser.SuffixContext;
import dev.crossq.grammar.generated.QueryParser.SumContext;
import dev.crossq.grammar.generated.QueryParser.TrimContext;
import dev.crossq.grammar.generated.QueryParser.TypeNameContext;
import dev.crossq.grammar.generated.QueryParser.TypeSizeContext;
import dev.crossq.grammar.generated.QueryParser.TypedLiteralContext;
import dev.crossq.grammar.generated.QueryParser.UnaryContext;
import dev.crossq.grammar.generated.QueryParser.ValueContext;
import dev.crossq.grammar.generated.QueryParser.WeightedFieldsContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Word;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the expressions of both languages. */
final class ExpressionBuilder extends QueryParserBaseVisitor<Expression> {
    private static final Set<String> INTERVAL_TYPES = Set.of("interval", "date_period", "time_duration");

    private final PipelineBuilder pipelines = new PipelineBuilder(this);

    private final WindowBuilder windows = new WindowBuilder(this);

    /** Skips the levels of precedence that hold just one operand. */
    Expression build(ParseTree tree) {
        ParseTree inner = tree;
        while (inner.getChildCount() == 1 && !(inner instanceof PrimaryContext)) {
            inner = inner.getChild(0);
        }
        return inner.accept(this);
    }

    @Nullable
    Expression optional(@Nullable ParseTree tree) {
        return tree == null ? null : build(tree);
    }

    List<Expression> all(List<? extends ParseTree> trees) {
        return map(trees, this::build);
    }

    WindowBuilder windows() {
        return windows;
    }

    PipelineBuilder pipelines() {
        return pipelines;
    }

    Query subquery(SubqueryContext rule) {
        return rule.query() != null
                ? new SqlBuilder(this).query(rule.query())
                : pipelines().subsearch(rule.subsearch());
    }

    /** A field, or the call of a function of that name. */
    Expression reference(NameContext name, @Nullable CallContext call) {
        return call == null ? name(name) : call(name.start, name(name).path(), call);
    }

    Expression call(Token start, String name, CallContext call) {
        return new CallBuilder(this, span(start, call.stop), name, call).build();
    }

    SortItem sortItem(SortItemContext rule) {
        if (rule.SIGN() != null && (rule.ASC() != null || rule.DESC() != null)) {
            throw new SyntaxException(
                    span(rule), "this sort key has two directions", "write either a sign, or asc or desc");
        }
        boolean descending = rule.DESC() != null
                || (rule.SIGN() != null && rule.SIGN().getText().equals("-"));
        return new SortItem(build(rule.expression()), descending, rule.NULLS() == null ? null : rule.FIRST() != null);
    }

    List<SortItem> order(@Nullable OrderByContext rule) {
        return rule == null ? List.of() : map(rule.sortItem(), this::sortItem);
    }

    @Override
    public Expression visitExpression(ExpressionContext rule) {
        return new Expression.Operation(span(rule), Operator.OR, all(rule.exclusive()));
    }

    @Override
    public Expression visitExclusive(ExclusiveContext rule) {
        return chain(rule);
    }

    @Override
    public Expression visitConjunction(ConjunctionContext rule) {
        return new Expression.Operation(span(rule), Operator.AND, all(rule.predicate()));
    }

    @Override
    public Expression visitPredicate(PredicateContext rule) {
        Expression result = new PredicateBuilder(this).build(rule.value(), rule.test());
        List<TerminalNode> nots = rule.NOT();
        for (int i = nots.size() - 1; i >= 0; i--) {
            result = new Expression.Operation(span(nots.get(i).getSymbol(), rule.stop), Operator.NOT, List.of(result));
        }
        return result;
    }

    @Override
    public Expression visitValue(ValueContext rule) {
        return chain(rule);
    }

    @Override
    public Expression visitSum(SumContext rule) {
        return chain(rule);
    }

    @Override
    public Expression visitProduct(ProductContext rule) {
        return chain(rule);
    }

    private Expression chain(ParserRuleContext rule) {
        Expression result = build(rule.getChild(0));
        for (int i = 1; i < rule.getChildCount(); i += 2) {
            Operator operator =
                    switch (((TerminalNode) rule.getChild(i)).getSymbol().getType()) {
                        case QueryParser.PLUS -> Operator.ADD;
                        case QueryParser.MINUS -> Operator.SUBTRACT;
                        case QueryParser.STAR -> Operator.MULTIPLY;
                        case QueryParser.SLASH -> Operator.DIVIDE;
                        case QueryParser.DIV -> Operator.QUOTIENT;
                        case QueryParser.PERCENT, QueryParser.MOD -> Operator.MODULO;
                        case QueryParser.XOR -> Operator.XOR;
                        default -> Operator.CONCAT;
                    };
            ParserRuleContext right = (ParserRuleContext) rule.getChild(i + 1);
            Span span = span(rule.start, right.stop);
            List<Expression> operands = List.of(result, build(right));
            result = new Expression.Operation(span, operator, operands);
        }
        return result;
    }

    @Override
    public Expression visitUnary(UnaryContext rule) {
        PrimaryContext primary = rule.primary();
        int signs = rule.signs.size();
        Token start = primary.start;
        Expression result;
        if (signs > 0 && start.getType() == QueryParser.NUMBER) {
            start = rule.signs.get(--signs);
            Span span = span(start, primary.stop);
            result = new Expression.Literal(span, NumberLiterals.parse(start.getText() + primary.getText(), span));
        } else {
            result = build(primary);
        }
        if (rule.index != null) {
            Span span = span(start, rule.CLOSE_SQUARE().getSymbol());
            long index = word(rule.index.start).asInteger("an array index", Integer.MIN_VALUE, Integer.MAX_VALUE);
            result = new Expression.Call(
                    span, "mvindex", List.of(result, new Expression.Literal(span(rule.index), index)));
        }
        for (SuffixContext suffix : rule.suffix()) {
            result = suffix.MEMBER() != null
                    ? member(span(start, suffix.stop), result, suffix)
                    : cast(span(start, suffix.stop), result, suffix.shortType());
        }
        for (int i = signs - 1; i >= 0; i--) {
            if (rule.signs.get(i).getType() == QueryParser.MINUS) {
                result = negated(span(rule.signs.get(i), rule.stop), result);
            }
        }
        return result;
    }

    private static Expression negated(Span span, Expression value) {
        return value instanceof Expression.Interval interval
                ? new Expression.Interval(span, negated(span, interval.amount()), interval.unit())
                : new Expression.Operation(span, Operator.NEGATE, List.of(value));
    }

    private static Expression cast(Span span, Expression operand, ShortTypeContext type) {
        return INTERVAL_TYPES.contains(lowerCase(type.start))
                ? interval(span, operand)
                : new Expression.Cast(span, operand, sized(text(type.start), type.typeSize()), true);
    }

    /** The length of time that a string spells. */
    static Expression interval(Span span, Expression written) {
        Expression interval = written instanceof Expression.Literal literal && literal.value() instanceof String text
                ? Expression.Interval.parse(text, span)
                : null;
        if (interval == null) {
            throw new SyntaxException(
                    written.span(),
                    "an interval is one number and its unit",
                    "add each part in turn, as in + INTERVAL 1 DAY + INTERVAL 2 HOUR");
        }
        return interval;
    }

    /** {@code ->>} and {@code #>>} give text, and {@code ->} and {@code #>} JSON. */
    private static Expression member(Span span, Expression json, SuffixContext rule) {
        String arrow = rule.start.getText();
        String key = text(rule.stop);
        List<String> keys =
                arrow.startsWith("#") ? List.of(key.replaceAll("^\\{|}$", "").split("\\s*,\\s*", -1)) : List.of(key);
        boolean indexes = arrow.startsWith("#") || rule.NUMBER() != null;
        String path = key.startsWith("$")
                ? key
                : String.join(
                        "",
                        map(keys, step -> indexes && step.matches("-?\\d+") ? "{" + step + "}" : "{\"" + step + "\"}"));
        return new Expression.Call(
                span,
                arrow.endsWith(">>") ? "json_extract" : "json_query",
                List.of(json, new Expression.Literal(span(rule), path)));
    }

    @Override
    public Expression visitConstant(ConstantContext rule) {
        Span span = span(rule);
        return switch (rule.start.getType()) {
            case QueryParser.NULL -> new Expression.Literal(span, null);
            case QueryParser.TRUE, QueryParser.FALSE -> new Expression.Literal(span, rule.TRUE() != null);
            case QueryParser.NUMBER -> new Expression.Literal(span, NumberLiterals.parse(rule.getText(), span));
            case QueryParser.DURATION -> duration(rule.getText(), span);
            default -> word(rule.start).asValue();
        };
    }

    /** {@code 15m} is a length of time, but {@code 1.5d} and {@code 1.5f} are floating-point numbers. */
    private static Expression duration(String text, Span span) {
        int split = 0;
        while (text.charAt(split) <= '9' && text.charAt(split) >= '.') {
            split++;
        }
        String unit = text.substring(split).strip();
        Expression amount = new Expression.Literal(span, NumberLiterals.parse(text.substring(0, split), span));
        if (text.contains(".") && (unit.equalsIgnoreCase("d") || unit.equalsIgnoreCase("f"))) {
            return new Expression.Cast(span, amount, unit.equalsIgnoreCase("d") ? "double" : "float", false);
        }
        return new Expression.Interval(span, amount, unit);
    }

    @Override
    public Expression visitReference(ReferenceContext rule) {
        return reference(rule.name(), rule.call());
    }

    @Override
    public Expression visitParenthesized(ParenthesizedContext rule) {
        List<ExpressionContext> items = rule.expressionList().expression();
        if (items.size() > 1) {
            throw new SyntaxException(
                    span(rule), "a list of values cannot stand here", "lists are compared with IN, = and <>");
        }
        return build(items.get(0));
    }

    /** The items of a tree that is just {@code (a, b)}, or else the tree alone. */
    List<Expression> items(ParseTree tree) {
        return innermost(tree) instanceof ExpressionListContext list ? all(list.expression()) : List.of(build(tree));
    }

    static boolean isList(ParseTree tree) {
        return innermost(tree) instanceof ExpressionListContext list
                && list.expression().size() > 1;
    }

    private static ParseTree innermost(ParseTree tree) {
        ParseTree inner = tree;
        while (inner.getChildCount() == 1) {
            inner = inner.getChild(0);
        }
        return inner;
    }

    @Override
    public Expression visitNestedQuery(NestedQueryContext rule) {
        Query query = subquery(rule.subquery());
        return rule.EXISTS() != null
                ? new Expression.Exists(span(rule), query)
                : new Expression.ScalarQuery(span(rule), query);
    }

    @Override
    public Expression visitCaseWhen(CaseWhenContext rule) {
        List<Expression.When> branches = map(
                rule.branch(), branch -> new Expression.When(build(branch.expression(0)), build(branch.expression(1))));
        return new Expression.Case(span(rule), optional(rule.subject), branches, optional(rule.otherwise));
    }

    @Override
    public Expression visitCast(CastContext rule) {
        TypeNameContext type = rule.typeName();
        String name = String.join(" ", map(type.NAME(), TerminalNode::getText));
        return new Expression.Cast(
                span(rule),
                build(rule.expression()),
                sized(name, type.typeSize()),
                lowerCase(rule.start).equals("try_cast"));
    }

    private static String sized(String type, @Nullable TypeSizeContext size) {
        return size == null ? type : type + size.getText();
    }

    @Override
    public Expression visitPosition(PositionContext rule) {
        return new Expression.Call(span(rule), "position", all(rule.value()));
    }

    @Override
    public Expression visitTrim(TrimContext rule) {
        String function = switch (lowerCase(rule.side)) {
            case "leading" -> "ltrim";
            case "trailing" -> "rtrim";
            default -> "trim";
        };
        return new Expression.Call(
                span(rule),
                function,
                all(rule.characters == null ? List.of(rule.text) : List.of(rule.text, rule.characters)));
    }

    @Override
    public Expression visitInterval(IntervalContext rule) {
        Expression amount = build(rule.value());
        if (amount instanceof Expression.Literal literal && literal.value() instanceof String text) {
            amount = new Word(literal.span(), text.strip(), Word.Kind.BARE).asValue();
        }
        return new Expression.Interval(span(rule), amount, rule.unit.getText());
    }

    @Override
    public Expression visitTypedLiteral(TypedLiteralContext rule) {
        if (!lowerCase(rule.start).equals("interval")) {
            return new Expression.Cast(span(rule), word(rule.stop).asValue(), rule.start.getText(), false);
        }
        return interval(span(rule), word(rule.stop).asValue());
    }

    @Override
    public Expression visitOdbcEscape(OdbcEscapeContext rule) {
        Expression value = build(rule.expression());
        return switch (lowerCase(rule.kind)) {
            case "fn" -> value;
            case "d", "date" -> new Expression.Cast(span(rule), value, "date", false);
            case "t", "time" -> new Expression.Cast(span(rule), value, "time", false);
            case "ts", "timestamp" -> new Expression.Cast(span(rule), value, "timestamp", false);
            default -> throw unexpected(rule.kind, "expected d, t, ts or fn");
        };
    }

    @Override
    public Expression visitWeightedFields(WeightedFieldsContext rule) {
        List<Expression> values =
                map(rule.weightedField(), item -> word(item.word()).asValue());
        boolean constant =
                rule.weightedField().stream().allMatch(item -> item.NUMBER() == null && isConstant(word(item.word())));
        return new Expression.FieldList(
                span(rule),
                map(
                        rule.weightedField(),
                        item -> field(item.word()).path()
                                + (item.NUMBER() == null
                                        ? ""
                                        : "^" + item.NUMBER().getText())),
                constant ? values : null);
    }

    private static boolean isConstant(Word word) {
        return word.kind() == Word.Kind.STRING
                || (word.kind() == Word.Kind.BARE && (word.isNumber() || word.isBoolean()));
    }
}
