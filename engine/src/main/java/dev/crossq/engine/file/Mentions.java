package dev.crossq.engine.file;

import dev.crossq.engine.SourceOptions;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Query;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.ast.Statement;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Pipeline;
import dev.crossq.grammar.ppl.PivotCommand;
import dev.crossq.grammar.ppl.RowCommand;
import dev.crossq.grammar.ppl.SearchExpression;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.ppl.SummaryCommand;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.sql.FromItem;
import dev.crossq.grammar.sql.Select;
import dev.crossq.grammar.sql.SqlQuery;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sources and fields that a statement's text names. A text file's types come from all its rows and are needed before
 * analysis, so it pays to know beforehand that {@code stats avg(ms)} can use no column but {@code ms}.
 */
final class Mentions {
    private static final int LONGEST_NAME = 255;

    /** Commands that use no field but those that they name, and pass the others on. */
    private static final Set<Class<?>> PASSING = Set.of(
            SourceCommand.Search.class,
            RowCommand.Where.class,
            RowCommand.Sort.class,
            RowCommand.Head.class,
            RowCommand.Regex.class,
            FieldCommand.Eval.class,
            FieldCommand.Rename.class,
            FieldCommand.Bin.class,
            SummaryCommand.EventStats.class,
            SummaryCommand.StreamStats.class,
            TextCommand.Parse.class,
            TextCommand.Grok.class,
            TextCommand.Rex.class,
            CombineCommand.Lookup.class);

    private final List<SourceName> sources = new ArrayList<>();
    private final Set<String> words = new HashSet<>();
    private boolean anyField;
    private boolean usesTime;

    Mentions(Statement statement, SourceOptions options) {
        usesTime = options.since() != null || options.until() != null;
        visit(statement.query());
        if (usesTime) {
            addPaths(options.timeField());
        }
    }

    List<SourceName> sources() {
        return sources;
    }

    /** Dotted paths that lead to, or into, all the fields that the statement can use; null if it may use any. */
    @Nullable
    Set<String> fields() {
        return anyField ? null : words;
    }

    private void visit(@Nullable Object node) {
        if (node instanceof SourceName name) {
            sources.add(name);
        } else if (node instanceof String word) {
            addPaths(word);
        } else if (node instanceof Collection<?> nodes) {
            nodes.forEach(this::visit);
        } else if (node instanceof Map<?, ?> named) {
            visit(named.values());
        } else if (node instanceof Record record && !(node instanceof Span || isCountOfRows(node))) {
            anyField |= usesUnnamedFields(node);
            if (node instanceof Expression.Name name) {
                addPaths(name.path());
                return;
            } else if (node instanceof SearchExpression.TimeBound
                    || node instanceof PivotCommand.TimeChart
                    || node instanceof Expression.Interval) {
                usesTime = true;
            }
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                try {
                    visit(component.getAccessor().invoke(record));
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    /** In {@code t.a.b}, the first part may be the alias of a table. */
    private void addPaths(String word) {
        words.add(word);
        for (int dot = word.indexOf('.'); dot >= 0 && word.length() <= LONGEST_NAME; dot = word.indexOf('.', dot + 1)) {
            words.add(word.substring(dot + 1));
        }
    }

    private static boolean isCountOfRows(Object node) {
        return node instanceof Expression.Call call
                && call.isPlain()
                && call.name().equalsIgnoreCase("count")
                && call.arguments().stream().allMatch(Expression.Star.class::isInstance);
    }

    private static boolean usesUnnamedFields(Object node) {
        return node instanceof Expression.Star
                || node instanceof Select.AllColumns
                || node instanceof SearchExpression.Term
                || (node instanceof SearchExpression.Match match && match.field() == null)
                || (node instanceof Query && !(node instanceof Pipeline || node instanceof SqlQuery))
                || (node instanceof Expression.Name name && name.path().contains("*"))
                || (node instanceof FromItem.Joined joined && joined.natural())
                || (node instanceof FromItem.Aliased table && !table.columns().isEmpty())
                || (node instanceof Pipeline pipeline && !dropsUnnamedFields(pipeline.commands()));
    }

    private static boolean dropsUnnamedFields(List<Command> commands) {
        List<Command> rest = commands.stream()
                .dropWhile(command -> PASSING.contains(command.getClass()))
                .toList();
        Command first = rest.isEmpty() ? null : rest.get(0);
        return rest.stream().noneMatch(CombineCommand.class::isInstance)
                && (first instanceof SummaryCommand.Stats
                        || first instanceof SummaryCommand.Top
                        || first instanceof PivotCommand.Chart
                        || first instanceof PivotCommand.TimeChart
                        || (first instanceof FieldCommand.Fields fields && !fields.remove()));
    }
}
