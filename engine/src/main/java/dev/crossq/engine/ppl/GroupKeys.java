package dev.crossq.engine.ppl;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.analysis.Windows;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.Options;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code by} clause of a command, with a span first.
 *
 * @param nullable whether rows with a null key form a group
 */
public record GroupKeys(List<Key> keys, boolean nullable) {
    public record Key(String name, Expr value, boolean isTimeSpan) {}

    public static GroupKeys of(List<Aliased> by, Options options, Scope scope, Analysis analysis) {
        ExpressionAnalyzer analyzer = analysis.expressions(scope);
        return new GroupKeys(
                by.stream()
                        .sorted(Comparator.comparing(key -> !isSpan(key)))
                        .map(key -> {
                            Expr value = analyzer.analyze(key.expression());
                            return new Key(
                                    nameOf(key, analysis),
                                    value,
                                    isSpan(key) && value.type().isTemporal());
                        })
                        .toList(),
                options.flag("bucket_nullable", true));
    }

    /** The name of a key's or an aggregate's column: its alias, or else its text. */
    public static String nameOf(Aliased item, Analysis analysis) {
        if (item.alias() != null) {
            return item.alias();
        } else if (item.expression() instanceof Expression.Name name) {
            return name.path();
        }
        String text = analysis.textOf(item.span());
        return isSpan(item) ? text.replaceAll("(`[^`]*`)|\\s+", "$1") : text;
    }

    private static boolean isSpan(Aliased item) {
        return item.expression() instanceof Expression.Call call && call.name().equalsIgnoreCase("span");
    }

    public List<Expr> values() {
        return keys.stream().map(Key::value).toList();
    }

    /** The analyzer, in which a key's name stands for it unless a field has that name. */
    public ExpressionAnalyzer withNames(ExpressionAnalyzer analyzer) {
        return analyzer.withOverrides(part -> part instanceof Expression.Name name && analyzer.find(name.path()) == null
                ? keys.stream()
                        .filter(key -> key.name().equals(name.path()))
                        .map(Key::value)
                        .findFirst()
                        .orElse(null)
                : null);
    }

    /** Adds each aggregate, computed over the window, to the rows. It is null for a row that is in no group. */
    public Relation addTo(Relation rows, List<Aliased> aggregates, WindowSpec window, Analysis analysis) {
        Windows windows = new Windows();
        ExpressionAnalyzer analyzer =
                withNames(analysis.expressions(rows.scope()).withWindows(windows, window));
        Map<String, Expr> values = new LinkedHashMap<>();
        for (Aliased aggregate : aggregates) {
            Expr value = analyzer.withAggregateFilter(aggregate.filter()).analyze(aggregate.expression());
            Fields.add(
                    values,
                    nameOf(aggregate, analysis),
                    nullable || keys.isEmpty()
                            ? value
                            : Exprs.ifElse(Fields.allPresent(values()), value, Exprs.nullOf(value.type())));
        }
        return rows.with(windows.plan(rows.plan())).set(values);
    }
}
