package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.PplPlanner;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class GraphLookupLowering implements Lowering<CombineCommand.GraphLookup> {
    @Override
    public Relation lower(CombineCommand.GraphLookup lookup, Relation input, Analysis analysis) {

        Options options = CommandOptions.read(
                lookup.options(),
                analysis,
                "graphlookup",
                "maxdepth",
                "depthfield",
                "batchmode",
                "supportarray",
                "usepit");
        // Arrays and paging always work, whatever these two say.
        options.flag("supportarray", true);
        options.flag("usepit", true);
        boolean first = PplPlanner.isStart(input);
        if (first && lookup.start().stream().anyMatch(Expression.Name.class::isInstance)) {
            throw QueryException.invalid(
                    null,
                    "graphlookup has no rows to take its start from",
                    "quote the value, or begin with source=INDEX |");
        }
        Relation table = analysis.read(List.of(lookup.index()), null);
        if (lookup.filter() != null) {
            table = table.filter(analysis.expressions(table.scope()).condition(lookup.filter()));
        }
        List<Expr> ends = analysis.typing()
                .unify(Stream.of(lookup.edge().from(), lookup.edge().to())
                        .map(analysis.expressions(table.scope())::analyze)
                        .map(Typing::spread)
                        .toList());

        Relation rows = first ? input.with(Plan.Values.oneRow()) : analysis.materialize(input);
        List<Expr> starts = lookup.start().stream()
                .map(analysis.expressions(rows.scope())::analyze)
                .map(start -> Typing.elements(analysis.typing()
                        .coerce(Typing.spread(start), ends.get(0).type())))
                .toList();
        long maxDepth = options.integer("maxdepth", 0, 0, Integer.MAX_VALUE);
        Word depthOption = options.get("depthfield");
        String depthField = depthOption == null ? null : depthOption.text();
        Column found = Column.of(lookup.output(), documentsOf(table.scope(), depthField));
        if (first) {
            CommandOptions.warnUnused(options, analysis, "with no rows before graphlookup", "batchmode");
        }
        boolean batch = !first && options.flag("batchmode", false);
        String name = lookup.start().get(0) instanceof Expression.Name field ? field.path() : "rows";
        Scope scope = batch
                ? Scope.of(
                        List.of(Column.of(name, documentsOf(rows.scope(), null)), found),
                        rows.scope().outer())
                : rows.scope().with(lookup.output(), found);
        Edges edges = new Edges(table, ends, lookup.edge().bothWays(), scope.columns(), analysis);
        Probe probe = probe("the values that a graphlookup starts from", rows, starts, analysis, table.plan());
        return new Relation(
                Deferred.plan(probe, scope.columns(), null, answer -> {
                    Set<Object> allStarts = new LinkedHashSet<>();
                    answer.forEach(row -> {
                        allStarts.addAll(keys(Arrays.asList(row)));
                        Graph.checkSize(allStarts.size());
                    });
                    Graph graph = new Graph(allStarts, maxDepth);
                    return edges.follow(
                            graph,
                            () -> batch
                                    ? batch(rows, scope.columns(), graph.walk(allStarts, depthField), analysis)
                                    : Plan.Project.adding(
                                            rows.plan(),
                                            List.of(new Assignment(
                                                    found, walk(graph, starts, depthField, found.type())))));
                }),
                scope);
    }

    /** The table that a graph is read from. {@code columns} are those of the command's result. */
    private record Edges(Relation table, List<Expr> ends, boolean bothWays, List<Column> columns, Analysis analysis) {
        /** Reads the graph's remaining levels, and then gives the result. */
        Plan follow(Graph graph, Supplier<Plan> result) {
            List<Object> wanted = graph.wanted();
            if (wanted.isEmpty()) {
                return result.get();
            }
            Expr matches = Exprs.or(ends.subList(bothWays ? 0 : 1, 2).stream()
                    .<Expr>map(end -> new Expr.In(end, wanted))
                    .toList());
            List<Expr> values =
                    Stream.concat(refs(table).stream(), ends.stream()).toList();
            return Deferred.plan(
                    probe("a level of a graph", table.filter(matches), values, analysis, table.plan()),
                    columns,
                    null,
                    level -> {
                        graph.addLevel(level, this::node);
                        return follow(graph, result);
                    });
        }

        private Graph.Node node(@Nullable Object[] row) {
            List<String> names = table.scope().names();
            List<?> fromAndTo = Arrays.asList(row).subList(names.size(), row.length);
            return new Graph.Node(
                    document(names, row),
                    keys(bothWays ? fromAndTo : fromAndTo.get(1)),
                    keys(bothWays ? fromAndTo : fromAndTo.get(0)));
        }
    }

    /** One row, with all the input and all that it reaches. */
    private static Plan batch(
            Relation rows, List<Column> columns, List<Map<String, Object>> reached, Analysis analysis) {
        return Deferred.plan(
                probe("the rows before a graphlookup", rows, refs(rows), analysis), columns, null, answer -> {
                    List<Map<String, Object>> sources = new ArrayList<>();
                    answer.forEach(row -> {
                        sources.add(document(rows.scope().names(), row));
                        Graph.checkSize(sources.size());
                    });
                    return new Plan.Values(columns, Collections.singletonList(new Object[] {sources, reached}));
                });
    }

    /** What each row reaches. */
    private static Expr walk(Graph graph, List<Expr> starts, @Nullable String depthField, Type found) {
        Routine.Java walk = in -> graph.walk(
                keys(IntStream.range(0, starts.size()).mapToObj(in::nullable).toList()), depthField);
        // A new column's id gives each graph's routine a name of its own.
        String name = Column.of("graphlookup", found).toString();
        return new Expr.Call(Routine.java(name, walk, Routine.Trait.SEES_NULLS), starts, found);
    }

    private static Probe probe(String purpose, Relation rows, List<Expr> values, Analysis analysis, Plan... later) {
        List<Assignment> columns =
                values.stream().map(value -> Assignment.of("value", value)).toList();
        return analysis.probe(
                purpose,
                Plan.Project.adding(rows.plan(), columns),
                columns.stream().map(Assignment::column).toList(),
                later);
    }

    private static List<Expr> refs(Relation rows) {
        return rows.scope().columns().stream().map(Column::ref).toList();
    }

    /** The values in any nesting of lists, without nulls. */
    private static List<Object> keys(@Nullable Object value) {
        return value instanceof List<?> elements
                ? elements.stream().flatMap(element -> keys(element).stream()).toList()
                : value == null ? List.of() : List.of(value);
    }

    private static Map<String, Object> document(List<String> names, @Nullable Object[] row) {
        Map<String, Object> document = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            document.put(names.get(i), row[i]);
        }
        return document;
    }

    private static Type documentsOf(Scope scope, @Nullable String depthField) {
        Map<String, Type> members = new LinkedHashMap<>();
        scope.visible().forEach(field -> members.put(field.name(), field.type()));
        if (depthField != null) {
            members.put(depthField, Scalar.LONG);
        }
        return new Type.Array(new Type.Document("object", members));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "graphlookup",
                        "graphlookup SOURCE start=(FIELD | VALUE, ...) edge=FROM(-->|<->)TO [maxDepth=N] [depthField=NAME] [batchMode=BOOL] [filter=(CONDITION)] as NAME",
                        "Adds an array of the documents whose TO is the start, then for maxDepth more steps those whose TO is a FROM of these. With batchMode=true, one row holds all input rows and all that they reach.",
                        "source=logs | head 3 | fields user | graphlookup users start=user edge=plan-->user depthField=depth as account"));
    }
}
