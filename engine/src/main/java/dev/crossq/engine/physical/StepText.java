package dev.crossq.engine.physical;

import dev.crossq.engine.plan.ExprText;
import dev.crossq.engine.plan.Plan;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A plan's top node in a few words. */
final class StepText implements Plan.Visitor<String> {
    private static final int MOST_ITEMS = 20;

    private StepText() {}

    static String of(Plan node) {
        return node.accept(new StepText());
    }

    @Override
    public String visit(Plan.Scan scan) {
        return "read " + scan.table().name();
    }

    @Override
    public String visit(Plan.Values values) {
        return values.rows().size() + (values.rows().size() == 1 ? " constant row" : " constant rows");
    }

    @Override
    public String visit(Plan.Filter filter) {
        return "filter " + ExprText.of(filter.condition());
    }

    @Override
    public String visit(Plan.Project project) {
        return "compute "
                + join(
                        project.assignments(),
                        assignment -> assignment.column().name() + " = " + ExprText.of(assignment.value()));
    }

    @Override
    public String visit(Plan.Aggregate aggregate) {
        return (aggregate.calls().isEmpty() ? "group" : "aggregate " + join(aggregate.calls(), ExprText::of))
                + (aggregate.keys().isEmpty() ? "" : " by " + join(aggregate.keys(), key -> ExprText.of(key.value())));
    }

    @Override
    public String visit(Plan.Window window) {
        return "window " + join(window.calls(), ExprText::of)
                + (window.spec().partition().isEmpty()
                        ? ""
                        : " by " + join(window.spec().partition(), ExprText::of));
    }

    @Override
    public String visit(Plan.Join join) {
        return join.kind().name().toLowerCase(Locale.ROOT) + " join on " + ExprText.of(join.condition());
    }

    @Override
    public String visit(Plan.SetOperation operation) {
        return operation.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    @Override
    public String visit(Plan.Sort sort) {
        return "sort by " + join(sort.keys(), ExprText::of);
    }

    @Override
    public String visit(Plan.Limit limit) {
        return limit(limit.offset(), limit.count());
    }

    @Override
    public String visit(Plan.Unnest unnest) {
        return "expand " + ExprText.of(unnest.array());
    }

    static String limit(long offset, long count) {
        return (offset == 0 ? "" : "skip " + offset + ", ") + "take " + (count == Plan.Limit.ALL ? "the rest" : count);
    }

    static <T> String join(List<T> items, Function<T, String> text) {
        return items.stream()
                .limit(MOST_ITEMS)
                .map(text)
                .collect(Collectors.joining(", ", "", items.size() > MOST_ITEMS ? ", …" : ""));
    }
}
