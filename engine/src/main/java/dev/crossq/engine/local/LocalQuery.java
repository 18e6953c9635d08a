package dev.crossq.engine.local;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Type;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** One query on a connection of its own, with the feeds and Java calls that it uses. */
final class LocalQuery implements AutoCloseable {
    private final Database.Open database;
    private final Activity activity;
    private final Consumer<LocalQuery> onClose;
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private final Map<Object, String> functions = new HashMap<>();
    private final AtomicReference<@Nullable RuntimeException> javaFailure = new AtomicReference<>();

    private final Workspace.Explainer explainer;

    /** How many calls into DuckDB are under way. Closing would wait for them, and some ignore a cancellation. */
    private int calls;

    private boolean closing;

    private interface DriverCall<T> {
        T run() throws SQLException;
    }

    LocalQuery(Database.Open database, Activity activity, Workspace.Explainer explainer, Consumer<LocalQuery> onClose) {
        this.explainer = explainer;
        this.database = database;
        this.activity = activity;
        this.onClose = onClose;
    }

    private synchronized <T extends AutoCloseable> T keep(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Keeps a failure of Java code, of which DuckDB passes on only the text. */
    void fail(RuntimeException failure) {
        javaFailure.compareAndSet(null, failure);
    }

    /** What stands after FROM to read the feed. */
    String from(Feed feed) {
        long id = database.feeds().add(feed);
        keep(() -> database.feeds().remove(id));
        return "feed(" + id + ")";
    }

    /** SQL for a call of a Java routine; {@code arguments} has SQL for each, which is not used for literals. */
    String call(Expr.Call call, List<String> arguments) {
        List<Expr> given = call.arguments();
        int[] positions = IntStream.range(0, given.size())
                .filter(i -> !(given.get(i) instanceof Expr.Literal))
                .toArray();
        List<Wire> parameters = Arrays.stream(positions)
                .mapToObj(i -> Wire.of(given.get(i).type()))
                .toList();
        Wire result = Wire.of(call.type());
        StringBuilder sql = new StringBuilder(functions.computeIfAbsent(call, unused -> {
            JavaFunctions.Site site = new JavaFunctions.Site(
                    call.routine(),
                    given.stream().map(Exprs::valueOf).toList(),
                    Arrays.stream(positions).boxed().toList(),
                    parameters,
                    result,
                    this::fail);
            long id = database.functions().add(site);
            keep(() -> database.functions().remove(id));
            return database.functions().nameFor(site) + "(" + id;
        }));
        for (int i = 0; i < positions.length; i++) {
            sql.append(", ").append(parameters.get(i).encode(arguments.get(positions[i])));
        }
        return result.decode(sql.append(')').toString());
    }

    void execute(String sql) {
        driver(() -> prepare(sql).execute());
    }

    private <T> T driver(DriverCall<T> call) {
        synchronized (this) {
            calls++;
        }
        try {
            return call.run();
        } catch (SQLException e) {
            throw failure(e);
        } finally {
            synchronized (this) {
                if (--calls == 0 && closing) {
                    close();
                }
            }
        }
    }

    /** The rows of a SELECT. The columns in {@code multi} are of {@link Multi#type}. Closing them closes the query. */
    Rows rows(String select, List<Type> types, BitSet multi) {
        return prepareRows(select, types, multi, true).get();
    }

    /** As {@link #rows}, for a SELECT that runs anew each time its rows are asked for. The query stays open. */
    Supplier<Rows> repeatable(String select, List<Type> types, BitSet multi) {
        return prepareRows(select, types, multi, false);
    }

    private Supplier<Rows> prepareRows(String select, List<Type> types, BitSet multi, boolean once) {
        List<Wire> wires = IntStream.range(0, types.size())
                .mapToObj(i -> Wire.of(multi.get(i) ? Multi.type(types.get(i)) : types.get(i)))
                .toList();
        String encoded = IntStream.range(0, types.size())
                .mapToObj(i -> wires.get(i).encode("x" + i))
                .collect(Collectors.joining(", "));
        String names = IntStream.range(0, types.size())
                .mapToObj(i -> "x" + i)
                .collect(Collectors.joining(", ", " result(", ")"));
        String sql = types.isEmpty() ? select : "SELECT " + encoded + " FROM (" + select + ")" + names;
        DuckDBPreparedStatement statement = driver(() -> prepare(sql));
        return () -> run(statement, wires, multi, once);
    }

    private Rows run(DuckDBPreparedStatement statement, List<Wire> wires, BitSet multi, boolean once) {
        DuckDBChunkedResult result = driver(() -> keep(statement.query()));
        return new Rows() {
            @Override
            public @Nullable Batch next() {
                return driver(() -> Optional.ofNullable(
                                nextChunk(result) ? Batch.of(read(result.chunk(), wires, multi)) : null))
                        .orElse(null);
            }

            @Override
            public void close() {
                if (once) {
                    LocalQuery.this.close();
                } else {
                    release(result);
                }
            }
        };
    }

    private synchronized void release(DuckDBChunkedResult result) {
        try {
            if (resources.remove(result)) {
                result.close();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private DuckDBPreparedStatement prepare(String sql) throws SQLException {
        DuckDBPreparedStatement statement =
                keep(keep(database.connection().duplicate()).prepare(sql));
        Runnable withdraw = activity.onStop(() -> {
            try {
                statement.cancel();
            } catch (SQLException e) {
                // It has ended already.
            }
        });
        keep(withdraw::run);
        activity.checkRunning();
        return statement;
    }

    private boolean nextChunk(DuckDBChunkedResult result) {
        activity.checkRunning();
        if (result.nextChunk()) {
            return true;
        }
        // The driver reports a failure in mid-stream as the end of the rows, and tells the two apart only privately.
        try {
            Method checkError = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
            checkError.setAccessible(true);
            checkError.invoke(result);
            return false;
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof SQLException cause ? failure(cause) : new IllegalStateException(e);
        }
    }

    private static List<@Nullable Object[]> read(DuckDBDataChunkReader chunk, List<Wire> wires, BitSet multi) {
        @Nullable Object[][] rows = new Object[(int) chunk.rowCount()][wires.size()];
        for (int column = 0; column < wires.size(); column++) {
            DuckDBReadableVector vector = chunk.vector(column);
            Wire wire = wires.get(column);
            boolean isMulti = multi.get(column);
            for (int row = 0; row < rows.length; row++) {
                Object value = wire.read(vector, row);
                rows[row][column] = isMulti && value != null ? Multi.unwrap(value) : value;
            }
        }
        return Arrays.asList(rows);
    }

    private RuntimeException failure(SQLException cause) {
        activity.checkRunning();
        return Objects.requireNonNullElseGet(javaFailure.get(), () -> LocalErrors.translate(cause, explainer));
    }

    /** If another thread is inside DuckDB, it closes the query when it comes out. */
    @Override
    public synchronized void close() {
        closing = true;
        if (calls > 0) {
            return;
        }
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (Exception e) {
                // Nothing is left to lose: the rows have been read or given up.
            }
        }
        onClose.accept(this);
    }
}
