package dev.crossq.engine.local;

import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** The table function through which DuckDB reads rows that Java holds. */
final class Feeds implements DuckDBTableFunction<Feed, int[], Object> {
    private final Map<Long, Feed> feeds = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();

    Feeds(DuckDBConnection connection) throws SQLException {
        try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
            builder.withName("feed")
                    .withParameter(long.class)
                    .withFunction(this)
                    .register(connection);
        }
    }

    /** Makes the rows readable as {@code feed(id)}, until they are removed. */
    long add(Feed feed) {
        long id = ids.incrementAndGet();
        feeds.put(id, feed);
        return id;
    }

    void remove(long id) {
        feeds.remove(id);
    }

    @Override
    public Feed bind(DuckDBTableFunctionBindInfo info) {
        Feed feed = Objects.requireNonNull(feeds.get(info.getParameter(0).getLong()));
        feed.declare(info);
        return feed;
    }

    @Override
    public int[] init(DuckDBTableFunctionInitInfo info) {
        return new int[1];
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        int[] position = info.getInitData();
        int count = info.<Feed>getBindData().fill(chunk, position[0]);
        position[0] += count;
        return count;
    }
}
