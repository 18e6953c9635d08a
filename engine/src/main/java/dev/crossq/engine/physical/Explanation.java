package dev.crossq.engine.physical;

import dev.crossq.ccs.Json;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.fetch.Fetch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Prints a tree of stages: the local steps, the requests under them, and why each runs where it does. */
public final class Explanation implements Stage.Visitor<Explanation> {
    private final StatementOptions options;
    private final List<String> lines = new ArrayList<>();
    private String indent = "";
    private boolean worksLocally;
    private boolean probes;

    private Explanation(StatementOptions options) {
        this.options = options;
    }

    public static List<String> of(Stage stage, StatementOptions options) {
        Explanation explanation = stage.accept(new Explanation(options));
        List<String> read = stage.sources().stream()
                .flatMap(target -> target.indices().stream())
                .toList();
        explanation
                .line("")
                .line(
                        explanation.worksLocally || read.isEmpty()
                                ? "The steps marked local run in this process."
                                : "The cluster does all the work.");
        if (explanation.probes) {
            explanation.line("What is asked first is written into the steps after it, which narrows their requests.");
        }
        if (Set.copyOf(read).size() < read.size()) {
            explanation.line("Indices that are read more than once are read from one snapshot.");
        }
        return explanation.lines;
    }

    @Override
    public Explanation visit(Stage.Constant constant) {
        return line("local: " + StepText.of(constant.values()));
    }

    @Override
    public Explanation visit(Stage.Fetching fetching) {
        Fetch fetch = fetching.fetch();
        line("cluster: " + fetch.verb() + " " + fetch.name() + " for "
                + (fetching.columns().isEmpty() ? "its rows" : StepText.join(fetching.columns(), Column::name)));
        fetch.reasons().forEach(reason -> line("  why: " + reason));
        fetch.assumptions().forEach(assumption -> line("  guard: " + assumption));
        return line("  request: " + Json.text(fetch.request(fetching.columns(), options)));
    }

    @Override
    public Explanation visit(Stage.Streaming streaming) {
        worksLocally |= streaming.steps().needsDatabase();
        return streamed(streaming.steps().steps(), streaming.input());
    }

    @Override
    public Explanation visit(Stage.PartialAggregate partial) {
        return under(
                "local: partial " + StepText.of(partial.aggregate()) + " (streaming)",
                () -> streamed(partial.steps().steps(), partial.input()));
    }

    private Explanation streamed(List<Plan> steps, Stage input) {
        if (steps.isEmpty()) {
            return input.accept(this);
        }
        return under(
                "local: " + StepText.of(steps.get(steps.size() - 1)) + " (streaming)",
                () -> streamed(steps.subList(0, steps.size() - 1), input));
    }

    @Override
    public Explanation visit(Stage.Limit limit) {
        return under(
                "local: " + StepText.limit(limit.offset(), limit.count()) + " (streaming)",
                () -> limit.input().accept(this));
    }

    @Override
    public Explanation visit(Stage.Concat concat) {
        return under("local: union all (streaming)", () -> concat.inputs().forEach(input -> input.accept(this)));
    }

    @Override
    public Explanation visit(Stage.Local local) {
        worksLocally = true;
        describe(local.plan());
        return this;
    }

    private Plan describe(Plan node) {
        if (node instanceof Plan.Scan scan && scan.table() instanceof Stage.Load load) {
            under("load", () -> load.input().accept(this));
        } else {
            under("local: " + StepText.of(node), () -> Plans.mapChildren(node, this::describe));
        }
        return node;
    }

    @Override
    public Explanation visit(Stage.Probing probing) {
        probes = true;
        return twoSteps("first, ask for ", probing);
    }

    @Override
    public Explanation visit(Stage.ComputeOnce once) {
        return twoSteps("first, compute once ", once);
    }

    private Explanation twoSteps(String heading, Stage.TwoStep stage) {
        under(heading + stage.rest().purpose(), () -> stage.first().accept(this));
        Stage rest = stage.rest().preview().get();
        return rest instanceof Stage.TwoStep ? rest.accept(this) : under("then", () -> rest.accept(this));
    }

    private Explanation under(String heading, Runnable inside) {
        line(heading);
        String outer = indent;
        indent += "  ";
        inside.run();
        indent = outer;
        return this;
    }

    private Explanation line(String text) {
        lines.add(indent + text);
        return this;
    }
}
