package dev.crossq.engine.execution;

import dev.crossq.ccs.Json;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.Fetch;
import dev.crossq.engine.pushdown.GroupFetch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Describes a prepared plan: its local steps, the requests under them, and why each step runs where it does. */
final class Explanation {
    private final ScanRequest.Paging paging;
    private final List<String> lines = new ArrayList<>();

    Explanation(ScanRequest.Paging paging) {
        this.paging = paging;
    }

    List<String> of(Plan plan) {
        describe(plan, "");
        List<Plan> nodes = Plans.nodes(plan);
        boolean local = nodes.stream()
                .anyMatch(node -> !Executor.streams(node)
                        || (Plans.isRowByRow(node) && new RowSteps(node, List.of()).needsDatabase()));
        lines.add("");
        lines.add(
                local || !Plans.readsIndices(plan)
                        ? "The steps marked local run in this process."
                        : "The cluster does all the work.");
        if (Plans.readsIndices(plan) && nodes.stream().anyMatch(Explanation::mayLookAhead)) {
            lines.add(
                    "When it runs, small parts may be asked for first (a subquery, a join's keys, totals, each group's leading rows), which narrows these requests.");
        }
        return lines;
    }

    private static boolean mayLookAhead(Plan node) {
        return node instanceof Plan.Join
                || node instanceof Plan.Window
                || node.expressions().stream().anyMatch(Exprs::hasSubquery)
                || (node instanceof Plan.Aggregate aggregate && aggregate.usesInputOrder())
                || (node instanceof Plan.Limit limit
                        && limit.input() instanceof Plan.Sort sort
                        && sort.input() instanceof Plan.Project);
    }

    private Plan describe(Plan node, String indent) {
        if (node instanceof Plan.Scan scan && scan.table() instanceof Fetch fetch) {
            lines.add(indent + "cluster: " + (fetch instanceof GroupFetch ? "aggregate " : "search ") + fetch.name()
                    + " for " + (scan.columns().isEmpty() ? "its rows" : names(scan.columns())));
            fetch.reasons().forEach(reason -> lines.add(indent + "  why: " + reason));
            lines.add(indent + "  request: " + Json.text(fetch.request(scan.columns(), paging)));
        } else {
            lines.add(indent + "local: " + step(node));
            Plans.mapChildren(node, child -> describe(child, indent + "  "));
        }
        return node;
    }

    /** One node in a few words. */
    static String step(Plan node) {
        if (node instanceof Plan.Scan scan) {
            return "read " + scan.table().name();
        } else if (node instanceof Plan.Values values) {
            return values.rows().size() + (values.rows().size() == 1 ? " constant row" : " constant rows");
        } else if (node instanceof Plan.Filter filter) {
            return "filter " + ExprText.of(filter.condition());
        } else if (node instanceof Plan.Project project) {
            return "compute "
                    + join(
                            project.assignments(),
                            assignment -> assignment.column().name() + " = " + ExprText.of(assignment.value()));
        } else if (node instanceof Plan.Aggregate aggregate) {
            return (aggregate.calls().isEmpty() ? "group" : "aggregate " + join(aggregate.calls(), ExprText::of))
                    + (aggregate.keys().isEmpty()
                            ? ""
                            : " by " + join(aggregate.keys(), key -> ExprText.of(key.value())));
        } else if (node instanceof Plan.Window window) {
            return "window " + join(window.calls(), ExprText::of)
                    + (window.spec().partition().isEmpty()
                            ? ""
                            : " by " + join(window.spec().partition(), ExprText::of));
        } else if (node instanceof Plan.Join join) {
            return join.kind().name().toLowerCase(Locale.ROOT) + " join on " + ExprText.of(join.condition());
        } else if (node instanceof Plan.SetOperation operation) {
            return operation.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        } else if (node instanceof Plan.Sort sort) {
            return "sort by " + join(sort.keys(), ExprText::of);
        } else if (node instanceof Plan.Limit limit) {
            return (limit.offset() == 0 ? "" : "skip " + limit.offset() + ", ") + "take "
                    + (limit.count() == Plan.Limit.ALL ? "the rest" : limit.count());
        }
        return "expand " + ExprText.of(((Plan.Unnest) node).array());
    }

    private static String names(List<Column> columns) {
        return join(columns, Column::name);
    }

    private static <T> String join(List<T> items, Function<T, String> text) {
        return items.stream().limit(20).map(text).collect(Collectors.joining(", ", "", items.size() > 20 ? ", …" : ""));
    }
}
