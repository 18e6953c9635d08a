package dev.crossq.engine.local;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Listener;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.source.LocalTable;
import dev.crossq.engine.type.Type;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One statement's use of the database: its queries, the tables it has loaded, and its temporary files. Thread-safe. */
public final class Workspace implements AutoCloseable {
    /** Fewer values than this stay in Java, where they may never need the database. */
    private static final int VALUES_PER_INSERT = 100_000;

    private static final AtomicLong TABLE_IDS = new AtomicLong();

    private final Database database;
    private final Activity activity;
    private final Casts casts;
    private final ScratchFolder scratch = new ScratchFolder();
    private final List<String> tables = new CopyOnWriteArrayList<>();
    private final Set<LocalQuery> running = ConcurrentHashMap.newKeySet();
    private final Map<Expr.In, LocalTable.Reading> candidates = Collections.synchronizedMap(new IdentityHashMap<>());
    private volatile Explainer explainer = message -> null;

    /** Puts DuckDB's message in the user's terms, or gives null if it knows nothing of it. */
    public interface Explainer {
        @Nullable
        QueryException explain(String message);
    }

    public Workspace(Database database, Activity activity, Casts casts) {
        this.database = database;
        this.activity = activity;
        this.casts = casts;
    }

    public static QueryException tooManyRows() {
        return QueryException.invalid(
                null,
                "a subquery that stands for one value gave more than one row",
                "aggregate it, limit it to one row, or compare with IN");
    }

    public Activity activity() {
        return activity;
    }

    /** A private folder that is removed when the statement ends. */
    public Path scratch() {
        return scratch.path();
    }

    public void explainFailures(Explainer first) {
        explainer = first;
    }

    /** SQL that converts a value as a cast in the statement would, and gives null where that would fail. */
    public String convert(String sql, Type from, Type to) {
        Expr value = Column.of("value", from).ref();
        return call(casts.routine(new Expr.Cast(value, to, Expr.OnFailure.NULL)).call(to, value), sql);
    }

    /** SQL for the instant at which a zone's clocks show a timestamp. */
    public String fromWallClock(String sql, Type type, ZoneId zone) {
        return call(WallClock.leave(Column.of("value", type).ref(), zone), sql);
    }

    /** The Java routine stays callable until the statement ends. */
    private String call(Expr function, String argument) {
        return function instanceof Expr.Call call ? start().call(call, List.of(argument)) : argument;
    }

    /** Runs a plan whose leaves are all local, giving these columns in its order. */
    public Rows run(Plan plan, List<Column> columns) {
        return query(query -> {
            PlanWriter.Select select = writer(query).select(plan, columns);
            return query.rows(select.sql(), select.types(), select.multi());
        });
    }

    /** Runs SQL whose columns have the DuckDB types that {@link SqlText#type} gives for {@code types}. */
    public Rows query(String sql, List<Type> types) {
        return query(query -> query.rows(sql, types, new BitSet()));
    }

    /** Runs the statement that {@code statement} makes of a plan's SELECT, which has the columns x0, x1, …. */
    public void execute(Plan plan, List<Column> columns, Function<PlanWriter.Select, String> statement) {
        try (LocalQuery query = start()) {
            query.execute(statement.apply(writer(query).select(plan, columns)));
        }
    }

    /** Steps over rows of {@code given}, to run on one batch at a time. */
    public BatchQuery prepare(List<Column> given, UnaryOperator<Plan> steps, List<Column> wanted) {
        return new BatchQuery(this, given, steps, wanted);
    }

    PlanWriter writer(LocalQuery query) {
        return new PlanWriter(this, query, casts);
    }

    private Rows query(Function<LocalQuery, Rows> begin) {
        LocalQuery query = start();
        try {
            return begin.apply(query);
        } catch (RuntimeException e) {
            query.close();
            throw e;
        }
    }

    LocalQuery start() {
        activity.checkRunning();
        LocalQuery query = new LocalQuery(database.open(), activity, explainer, running::remove);
        running.add(query);
        return query;
    }

    /** Reads and closes the rows, and gives a plan that reads them again. */
    public Plan store(List<Column> columns, Rows rows) {
        return store(columns, rows, true);
    }

    /** Reads and closes the rows, and gives a table that holds them. */
    public LocalTable load(List<Column> columns, Rows rows) {
        return (LocalTable) ((Plan.Scan) store(columns, rows, false)).table();
    }

    /** Keeps the rows of a SELECT, in their order, until the statement ends, and gives their table's name. */
    public String createTable(String select) {
        try (LocalQuery query = start()) {
            return createTable(select, query);
        }
    }

    String createTable(String select, LocalQuery query) {
        String name = "t" + TABLE_IDS.incrementAndGet();
        tables.add(name);
        query.execute("CREATE TABLE " + name + " AS " + select);
        return name;
    }

    /** A table of the test's candidates, loaded when first asked for. */
    LocalTable.Reading candidatesOf(Expr.In test) {
        return candidates.computeIfAbsent(test, unused -> {
            List<Column> columns = List.of(Column.of("candidate", test.value().type()));
            List<@Nullable Object[]> rows = new ArrayList<>();
            test.candidates().forEach(value -> rows.add(new Object[] {value}));
            return load(columns, Rows.of(rows)).read(columns, Plan.Limit.ALL);
        });
    }

    private Plan store(List<Column> columns, Rows rows, boolean fewStayInJava) {
        int most = VALUES_PER_INSERT / (columns.size() + 1);
        try (rows) {
            List<@Nullable Object[]> pending = rows.take(most);
            if (pending.size() <= most) {
                return fewStayInJava
                        ? new Plan.Values(columns, pending)
                        : new Plan.Scan(append(null, columns, pending), columns);
            }

            StoredTable table = null;
            for (; pending.size() > most; pending = rows.take(most)) {
                table = append(table, columns, pending);
            }
            return new Plan.Scan(append(table, columns, pending), columns);
        }
    }

    private StoredTable append(@Nullable StoredTable table, List<Column> columns, List<@Nullable Object[]> rows) {
        StoredTable before =
                table != null ? table : new StoredTable("t" + TABLE_IDS.incrementAndGet(), columns, new BitSet(), 0);
        try (LocalQuery query = start()) {
            Feed feed = new Feed(columns, rows, before.rowCount(), query::fail);
            if (table == null) {
                tables.add(before.name());
            }
            query.execute((table == null ? "CREATE TABLE " + before.name() + " AS" : "INSERT INTO " + before.name())
                    + " SELECT * FROM " + query.from(feed));
            before.withArrays().or(feed.withArrays());
            return new StoredTable(before.name(), columns, before.withArrays(), before.rowCount() + rows.size());
        }
    }

    @Override
    public void close() {
        try (scratch) {
            List.copyOf(running).forEach(LocalQuery::close);
            if (!tables.isEmpty()) {
                try (LocalQuery query = new LocalQuery(
                        database.open(), new Activity(Listener.SILENT, false), explainer, unused -> {})) {
                    tables.forEach(table -> query.execute("DROP TABLE IF EXISTS " + table));
                }
                tables.clear();
            }
        }
    }
}
