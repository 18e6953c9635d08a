package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Tasks;
import dev.crossq.ccs.view.View;
import dev.crossq.engine.local.Casts;
import dev.crossq.engine.local.Database;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.physical.Stage;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.pushdown.fetch.FrequentValuesFetch;
import dev.crossq.engine.pushdown.guard.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs a tree of stages against one view of the data. Thread-safe. */
final class Executor implements Stage.Visitor<Output> {
    private static final int PARALLEL_LOADS = 4;

    private final View view;
    private final Fetches fetches;
    private final Database database;
    private final Workspace workspace;
    private final BatchSteps batchSteps;
    private final Activity activity;

    Executor(View view, Fetches fetches, Database database, Workspace workspace, Casts casts, Activity activity) {
        this.view = view;
        this.fetches = fetches;
        this.database = database;
        this.workspace = workspace;
        this.batchSteps = new BatchSteps(workspace, casts);
        this.activity = activity;
    }

    /** Runs the probes at the top of a newly planned stage, and gives the stage that is left. The view hears of all reads beforehand. */
    Stage settle(Stage planned) {
        Stage stage = planned;
        view.share(stage.sources());
        while (stage instanceof Stage.TwoStep) {
            if (stage instanceof Stage.ComputeOnce once) {
                stage = once.then().apply(workspace.store(once.kept(), rows(once.first())));
            } else if (stage instanceof Stage.Probing probing) {
                stage = probing.then().apply(rows(probing.first()));
            }
            view.share(stage.sources());
        }
        return stage;
    }

    Rows rows(Stage stage) {
        return stage.accept(this).into(Sink.of(rows -> rows, workspace::run));
    }

    @Override
    public Output visit(Stage.Constant constant) {
        return new Output.Streamed(Rows.of(constant.values().rows()));
    }

    @Override
    public Output visit(Stage.Fetching fetching) {
        Outcome<Rows> outcome = fetches.open(fetching);
        return outcome instanceof Outcome.Refuted<Rows> refuted
                ? settle(fetching.fallback().apply(refuted.instead())).accept(this)
                : new Output.Streamed(((Outcome.Confirmed<Rows>) outcome).value());
    }

    @Override
    public Output visit(Stage.Streaming streaming) {
        if (streaming.steps().needsDatabase()) {
            database.warmUp();
        }
        Stage input = streaming.input();
        return new Output.Streamed(
                batchSteps.apply(streaming.steps(), rows(input), input.columns(), streaming.columns()));
    }

    @Override
    public Output visit(Stage.PartialAggregate partial) {
        Stage input = partial.input();
        return new Output.Streamed(
                batchSteps.group(partial.steps(), partial.aggregate(), rows(input), input.columns()));
    }

    @Override
    public Output visit(Stage.Limit limit) {
        return new Output.Streamed(Streams.limit(rows(limit.input()), limit.offset(), limit.count()));
    }

    @Override
    public Output visit(Stage.Concat concat) {
        if (concat.inputs().stream()
                .allMatch(input ->
                        input instanceof Stage.Fetching stage && stage.fetch() instanceof FrequentValuesFetch)) {
            // Each takes several searches and gives one row, so they run at once.
            List<Rows> opened = Tasks.mapOrStop(concat.inputs(), PARALLEL_LOADS, this::rows, activity);
            return new Output.Streamed(Streams.concat(
                    opened.stream().<Supplier<Rows>>map(rows -> () -> rows).toList()));
        }
        return new Output.Streamed(Streams.concat(concat.inputs().stream()
                .<Supplier<Rows>>map(input -> () -> rows(input))
                .toList()));
    }

    @Override
    public Output visit(Stage.Local local) {
        database.warmUp();
        List<Stage.Load> loads = local.loads();
        List<Plan> loaded = Tasks.mapOrStop(loads, PARALLEL_LOADS, load -> table(load.input()), activity);
        Map<Table, Plan> tables = new HashMap<>();
        IntStream.range(0, loads.size()).forEach(i -> tables.put(loads.get(i), loaded.get(i)));
        return new Output.Loaded(reading(tables, local.plan()), local.columns());
    }

    private Plan table(Stage stage) {
        // A plan may have more columns than are wanted, which could clash with those on the other side of a join.
        return stage.accept(this)
                .into(Sink.of(
                        rows -> workspace.store(stage.columns(), rows),
                        (plan, columns) -> new Plan.Project(
                                plan,
                                columns.stream()
                                        .map(column -> new Assignment(column, column.ref()))
                                        .toList(),
                                false)));
    }

    private static Plan reading(Map<Table, Plan> tables, Plan node) {
        return node instanceof Plan.Scan scan
                ? tables.getOrDefault(scan.table(), scan)
                : Plans.mapChildren(node, child -> reading(tables, child));
    }

    @Override
    public Output visit(Stage.Probing probing) {
        return settle(probing).accept(this);
    }

    @Override
    public Output visit(Stage.ComputeOnce once) {
        return settle(once).accept(this);
    }
}
