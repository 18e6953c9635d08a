package dev.crossq.engine.execution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.resolve.Clusters;
import dev.crossq.ccs.resolve.ResolvedSource;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.analysis.Backend;
import dev.crossq.engine.file.FileSources;
import dev.crossq.engine.file.ParquetExport;
import dev.crossq.engine.local.Casts;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.pushdown.Demand;
import dev.crossq.engine.source.ClusterTable;
import dev.crossq.engine.type.Conversions;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.ast.Statement;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything that one statement opens, from its sources to its last row. */
public final class Execution implements Backend, AutoCloseable {
    private final Clusters clusters;
    private final StatementOptions options;
    private final Activity activity;
    private final Casts casts;
    private final Workspace workspace;
    private final Constants constants;
    private final Preparation preparation;
    private final Fetches fetches;
    private final Executor executor;
    private final FileSources files;
    private final Map<List<String>, ResolvedSource> sources = new HashMap<>();

    public Execution(Resources resources, StatementOptions options, Conversions conversions, Activity activity) {
        this.clusters = resources.clusters();
        this.options = options;
        this.activity = activity;
        this.casts = new Casts(conversions);
        this.workspace = new Workspace(resources.database(), activity, casts);
        this.files = new FileSources(workspace, resources.hosts(), resources.stdin(), conversions, options);
        Optimizer optimizer = new Optimizer(conversions);
        this.constants = new Constants(optimizer, workspace);
        this.preparation = new Preparation(optimizer, constants, options);
        this.fetches = new Fetches(options, activity);
        this.executor = new Executor(preparation, fetches, resources.database(), workspace, casts, activity);
    }

    /** Says which statement is about to be analyzed. */
    public void begin(Statement statement) {
        files.readFor(statement);
    }

    @Override
    public Table open(List<SourceName> names) {
        if (names.stream().allMatch(files::isFile)) {
            return files.open(names.stream().map(SourceName::text).toList());
        } else if (names.stream().anyMatch(files::isFile)) {
            throw QueryException.invalid(
                    "files and indices cannot be named in one list here; give each a statement of its own");
        }
        List<String> patterns = names.stream()
                .flatMap(name -> Arrays.stream(name.text().split(",", -1)))
                .map(String::strip)
                .toList();
        return new ClusterTable(
                String.join(",", patterns),
                sources.computeIfAbsent(
                        patterns, unused -> clusters.resolve(patterns, options.remoteSchema(), activity)));
    }

    @Override
    public boolean isFile(SourceName name) {
        return files.isFile(name);
    }

    @Override
    public Clusters clusters() {
        return clusters;
    }

    @Override
    public @Nullable Object evaluate(Expr constant) {
        return Exprs.valueOf(constants.evaluate(List.of(constant)).get(0));
    }

    @Override
    public Rows run(Plan plan, List<Column> columns) {
        return run(plan, columns, Demand.ofResult(columns));
    }

    Rows run(Plan plan, List<Column> columns, Demand demand) {
        return executor.rows(prepare(plan, columns, demand), columns);
    }

    /** Runs the statement's own plan, which with a cursor must be one that can be resumed. */
    public Rows answer(Plan plan, List<Column> columns) {
        Plan prepared = prepare(plan, columns, Demand.ofResult(columns));
        if (options.cursor() != null) {
            fetches.keepPlaceIn(prepared, options.cursor());
        }
        return executor.rows(prepared, columns);
    }

    /** Writes the statement's own plan as Parquet, and counts its rows. Those that end in DuckDB never come to Java. */
    public long export(Plan plan, List<Column> columns, List<String> names, Path file) {
        Plan prepared = prepare(plan, columns, Demand.ofResult(columns));
        ParquetExport export = new ParquetExport(
                workspace, names, columns.stream().map(Column::type).toList(), file);
        return Executor.streams(prepared)
                ? export.write(executor.rows(prepared, columns))
                : export.write(executor.load(prepared, Explanation.step(prepared)), columns);
    }

    private Plan prepare(Plan plan, List<Column> columns, Demand demand) {
        Plan optimized = preparation.optimize(plan, columns);
        if (options.pushdown() && options.cursor() == null) {
            optimized = new Lookahead(this, preparation, activity).apply(optimized, columns, demand);
        }
        return preparation.push(optimized, columns, demand);
    }

    public List<String> explain(Plan plan, List<Column> columns) {
        return new Explanation(fetches.paging())
                .of(preparation.push(preparation.optimize(plan, columns), columns, Demand.ofResult(columns)));
    }

    @Override
    public Plan store(List<Column> columns, Rows rows) {
        return workspace.store(columns, rows);
    }

    public JsonNode position() {
        return fetches.position();
    }

    public void detach() {
        fetches.detach();
    }

    /** Reports what is only known once all rows are read. */
    public void finish() {
        casts.warnings().forEach(activity::warn);
    }

    @Override
    public void close() {
        try (workspace) {
            fetches.close();
        }
    }
}
