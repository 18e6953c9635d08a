package dev.crossq.engine.local;

import dev.crossq.engine.plan.Routine;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Lets SQL call Java routines. DuckDB cannot drop a function, so there is one for each list of carriers, and its first
 * argument says which call it stands for.
 */
final class JavaFunctions {
    /** One call in a query. Its constant arguments stay in {@code constants}; the others are at {@code positions}. */
    record Site(
            Routine routine,
            List<@Nullable Object> constants,
            List<Integer> positions,
            List<Wire> parameters,
            Wire result,
            Consumer<RuntimeException> failures) {}

    private final DuckDBConnection connection;
    private final Set<String> registered = new HashSet<>();
    private final Map<Long, Site> sites = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();

    JavaFunctions(DuckDBConnection connection) {
        this.connection = connection;
    }

    long add(Site site) {
        long id = ids.incrementAndGet();
        sites.put(id, site);
        return id;
    }

    void remove(long id) {
        sites.remove(id);
    }

    /** The function that can stand for the site. */
    synchronized String nameFor(Site site) {
        boolean isVolatile = site.routine().is(Routine.Trait.VOLATILE);
        String name = (isVolatile ? "volatile_" : "java_")
                + site.result().carrier()
                + site.parameters().stream().map(wire -> "_" + wire.carrier()).collect(Collectors.joining());
        if (!registered.contains(name)) {
            try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
                builder.withName(name)
                        .withParameter(DuckDBColumnType.BIGINT)
                        .withReturnType(site.result().columnType());
                for (Wire parameter : site.parameters()) {
                    builder.withParameter(parameter.columnType());
                }
                (isVolatile ? builder.withVolatile() : builder)
                        .withVectorizedFunction(this::apply)
                        .register(connection);
            } catch (SQLException e) {
                throw LocalErrors.translate(e);
            }
            registered.add(name);
        }
        return name;
    }

    private void apply(DuckDBDataChunkReader input, DuckDBWritableVector output) {
        if (input.rowCount() == 0) {
            return;
        }
        Site site = Objects.requireNonNull(sites.get(input.vector(0).getLong(0)));
        int[] positions = site.positions().stream().mapToInt(Integer::intValue).toArray();
        DuckDBReadableVector[] vectors = IntStream.range(0, positions.length)
                .mapToObj(i -> input.vector(i + 1L))
                .toArray(DuckDBReadableVector[]::new);
        @Nullable Object[] values = site.constants().toArray();
        try {
            site.result().write(output, (int) input.rowCount(), row -> {
                for (int i = 0; i < vectors.length; i++) {
                    values[positions[i]] = site.parameters().get(i).read(vectors[i], row);
                }
                return site.routine().run(values);
            });
        } catch (RuntimeException e) {
            site.failures().accept(e);
            throw e;
        }
    }
}
