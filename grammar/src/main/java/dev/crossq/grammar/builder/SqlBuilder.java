package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.joinKind;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.sourceName;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.unexpected;
import static dev.crossq.grammar.builder.Syntax.word;

import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.SortItem;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.generated.QueryParser.ColumnNamesContext;
import dev.crossq.grammar.generated.QueryParser.JoinedTableContext;
import dev.crossq.grammar.generated.QueryParser.JoinedTablesContext;
import dev.crossq.grammar.generated.QueryParser.NamedWindowContext;
import dev.crossq.grammar.generated.QueryParser.PagingContext;
import dev.crossq.grammar.generated.QueryParser.QueryContext;
import dev.crossq.grammar.generated.QueryParser.QueryTermContext;
import dev.crossq.grammar.generated.QueryParser.SelectContext;
import dev.crossq.grammar.generated.QueryParser.SelectItemContext;
import dev.crossq.grammar.generated.QueryParser.TableContext;
import dev.crossq.grammar.sql.FromItem;
import dev.crossq.grammar.sql.QueryBody;
import dev.crossq.grammar.sql.Select;
import dev.crossq.grammar.sql.SqlQuery;
import dev.crossq.grammar.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds SQL queries. */
final class SqlBuilder {
    private final ExpressionBuilder expressions;

    SqlBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    SqlQuery query(QueryContext rule) {
        List<SqlQuery.NamedQuery> with = map(
                rule.namedQuery(),
                named -> new SqlQuery.NamedQuery(
                        span(named.identifier()),
                        text(named.start),
                        columns(named.columnNames()),
                        query(named.query())));
        boolean alone = rule.intersection().size() == 1
                && rule.intersection(0).queryTerm().size() == 1;
        QueryBody body = alone
                ? term(rule.intersection(0).queryTerm(0))
                : combine(
                        map(
                                rule.intersection(),
                                terms -> combine(map(terms.queryTerm(), this::operand), terms.intersectOperator())),
                        rule.unionOperator());
        List<NamedWindowContext> windows = body instanceof Select
                ? rule.intersection(0).queryTerm(0).select().namedWindow()
                : List.of();
        List<SortItem> order = expressions.windows().within(windows, () -> expressions.order(rule.orderBy()));
        Expression limit = body instanceof Select ? top(rule.intersection(0).queryTerm(0)) : null;
        Expression offset = null;
        for (PagingContext paging : rule.paging()) {
            List<Expression> counts = map(paging.count(), Syntax::count);
            // LIMIT skipped, kept
            if (paging.OFFSET() != null || counts.size() == 2) {
                offset = once(offset, counts.get(0), paging);
            }
            if (paging.OFFSET() == null && paging.ALL() == null) {
                limit = once(
                        limit,
                        counts.isEmpty() ? new Expression.Literal(span(paging), 1L) : counts.get(counts.size() - 1),
                        paging);
            }
        }
        return new SqlQuery(span(rule), with, body, order, limit, offset);
    }

    private static Expression once(@Nullable Expression earlier, Expression value, PagingContext rule) {
        if (earlier != null) {
            throw unexpected(rule.start, "a query has one limit and one offset");
        }
        return value;
    }

    /** Applies the operators from left to right, with each run of one operator as one node. */
    private static QueryBody combine(List<QueryBody> operands, List<? extends ParserRuleContext> operators) {
        List<QueryBody> run = new ArrayList<>(List.of(operands.get(0)));
        for (int i = 0; i < operators.size(); i++) {
            ParserRuleContext operator = operators.get(i);
            run.add(operands.get(i + 1));
            ParserRuleContext next = i + 1 < operators.size() ? operators.get(i + 1) : null;
            if (next == null || next.start.getType() != operator.start.getType() || isAll(next) != isAll(operator)) {
                Span span = run.get(0).span().through(operands.get(i + 1).span());
                QueryBody.SetOperator kind =
                        QueryBody.SetOperator.valueOf(QueryParser.VOCABULARY.getSymbolicName(operator.start.getType()));
                run = new ArrayList<>(
                        List.of(new QueryBody.SetOperation(span, kind, isAll(operator), List.copyOf(run))));
            }
        }
        return run.get(0);
    }

    private static boolean isAll(ParserRuleContext operator) {
        return operator.stop.getType() == QueryParser.ALL;
    }

    private static @Nullable Expression top(QueryTermContext rule) {
        return rule.select() == null || rule.select().count() == null
                ? null
                : Syntax.count(rule.select().count());
    }

    /** In a set operation, TOP limits its own SELECT. */
    private QueryBody operand(QueryTermContext rule) {
        Expression top = top(rule);
        return top == null ? term(rule) : new SqlQuery(span(rule), List.of(), term(rule), List.of(), top, null);
    }

    private QueryBody term(QueryTermContext rule) {
        if (rule.query() != null) {
            return query(rule.query());
        }
        if (rule.VALUES() != null) {
            return new QueryBody.Rows(span(rule), map(rule.expressionList(), row -> expressions.all(row.expression())));
        }
        return expressions.windows().within(rule.select().namedWindow(), () -> select(rule.select()));
    }

    private Select select(SelectContext rule) {
        List<FromItem> tables = map(rule.joinedTables(), this::joined);
        FromItem from = switch (tables.size()) {
            case 0 -> null;
            case 1 -> tables.get(0);
            default ->
                new FromItem.Listed(
                        tables.get(0)
                                .span()
                                .through(tables.get(tables.size() - 1).span()),
                        tables);
        };
        GroupingBuilder groups = new GroupingBuilder(expressions, rule.grouping());
        return new Select(
                span(rule),
                rule.DISTINCT() != null,
                map(rule.selectItem(), this::item),
                from,
                expressions.optional(rule.where),
                groups.keys(),
                groups.sets(),
                expressions.optional(rule.having),
                expressions.optional(rule.qualify));
    }

    private Select.Item item(SelectItemContext rule) {
        if (rule.STAR() != null) {
            return new Select.AllColumns(span(rule), List.of());
        }
        Expression expression = expressions.build(rule.expression());
        if (rule.stop.getType() == QueryParser.STAR && expression instanceof Expression.Name name) {
            return new Select.AllColumns(
                    span(rule), name.parts().subList(0, name.parts().size() - 1));
        }
        return new Select.Computed(
                span(rule.expression()), expression, rule.getChildCount() == 1 ? null : text(rule.stop));
    }

    private FromItem joined(JoinedTablesContext rule) {
        FromItem left = table(rule.table());
        for (JoinedTableContext join : rule.joinedTable()) {
            if (join.NATURAL() != null && (join.ON() != null || join.USING() != null)) {
                throw new SyntaxException(span(join), "a NATURAL join takes no condition", null);
            }
            List<Expression.Name> using = join.USING() == null
                    ? List.of()
                    : map(
                            join.columnNames().identifier(),
                            column -> word(column.start).asField());
            left = new FromItem.Joined(
                    span(rule.start, join.stop),
                    join.joinKind() == null ? JoinKind.INNER : joinKind(join.joinKind()),
                    left,
                    table(join.table()),
                    expressions.optional(join.expression()),
                    using,
                    join.NATURAL() != null);
        }
        return left;
    }

    private FromItem table(TableContext rule) {
        FromItem table;
        if (rule.source != null) {
            table = new FromItem.Named(Tokens.span(rule.source), sourceName(rule.source));
        } else if (rule.query() != null) {
            table = new FromItem.Derived(span(rule), query(rule.query()));
        } else if (rule.joinedTables() != null) {
            table = joined(rule.joinedTables());
        } else if (expressions.reference(rule.name(), rule.call()) instanceof Expression.Call call) {
            table = new FromItem.Function(call.span(), call);
        } else {
            throw unexpected(rule.start, "expected an index, a file or a subquery");
        }
        return rule.tableAlias == null
                ? table
                : new FromItem.Aliased(span(rule), table, text(rule.tableAlias.start), columns(rule.columnNames()));
    }

    private static List<String> columns(@Nullable ColumnNamesContext rule) {
        return rule == null ? List.of() : map(rule.identifier(), column -> text(column.start));
    }
}
