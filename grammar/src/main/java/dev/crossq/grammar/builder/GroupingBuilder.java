package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;

import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser.GroupItemContext;
import dev.crossq.grammar.generated.QueryParser.GroupingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds a GROUP BY clause, spelling out ROLLUP, CUBE and GROUPING SETS as sets of its keys. */
final class GroupingBuilder {
    private static final int MAX_SETS = 256;
    private static final List<List<Integer>> NO_KEYS = List.of(List.of());

    private final ExpressionBuilder expressions;
    private final List<Expression> keys = new ArrayList<>();
    private final List<List<Integer>> sets;

    GroupingBuilder(ExpressionBuilder expressions, @Nullable GroupingContext rule) {
        this.expressions = expressions;
        this.sets = rule == null ? List.of() : clause(rule);
    }

    List<Expression> keys() {
        return List.copyOf(keys);
    }

    /** None if there is just the one of all the keys. */
    List<List<Integer>> sets() {
        return sets.size() == 1 && !keys.isEmpty() ? List.of() : sets;
    }

    private List<List<Integer>> clause(GroupingContext rule) {
        List<List<List<Integer>>> items = map(rule.groupItem(), this::item);
        if (rule.WITH() == null) {
            return product(items, rule);
        }
        if (items.stream().anyMatch(item -> item.size() > 1)) {
            throw new SyntaxException(span(rule), "WITH " + rule.stop.getText() + " follows plain keys", null);
        }
        return subtotals(items.stream().map(item -> item.get(0)).toList(), rule.CUBE() != null, rule);
    }

    private List<List<Integer>> item(GroupItemContext rule) {
        if (rule.SETS() != null) {
            return limited(
                    rule.groupItem().stream()
                            .flatMap(item -> item(item).stream())
                            .toList(),
                    rule);
        } else if (rule.expressionList() != null) {
            return subtotals(map(rule.expressionList().expression(), this::add), rule.CUBE() != null, rule);
        }
        return rule.expression() == null ? NO_KEYS : List.of(add(rule.expression()));
    }

    private List<Integer> add(ParserRuleContext keyOrList) {
        int first = keys.size();
        keys.addAll(expressions.items(keyOrList));
        return IntStream.range(first, keys.size()).boxed().toList();
    }

    /** Every choice of the parts for a cube, or else every beginning. */
    private static List<List<Integer>> subtotals(List<List<Integer>> parts, boolean cube, ParserRuleContext rule) {
        if (cube) {
            return product(
                    parts.stream()
                            .map(part -> List.of(part, List.<Integer>of()))
                            .toList(),
                    rule);
        }
        return IntStream.iterate(limited(parts, rule).size(), size -> size >= 0, size -> size - 1)
                .mapToObj(
                        size -> parts.stream().limit(size).flatMap(List::stream).toList())
                .toList();
    }

    private static List<List<Integer>> product(List<List<List<Integer>>> factors, ParserRuleContext rule) {
        List<List<Integer>> all = NO_KEYS;
        for (List<List<Integer>> factor : factors) {
            all = limited(
                    all.stream()
                            .flatMap(left -> factor.stream()
                                    .map(right -> Stream.concat(left.stream(), right.stream())
                                            .toList()))
                            .toList(),
                    rule);
        }
        return all;
    }

    private static List<List<Integer>> limited(List<List<Integer>> sets, ParserRuleContext rule) {
        if (sets.size() > MAX_SETS) {
            throw new SyntaxException(span(rule), "this makes more than " + MAX_SETS + " grouping sets", null);
        }
        return sets;
    }
}
