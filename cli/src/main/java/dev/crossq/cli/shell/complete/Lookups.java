package dev.crossq.cli.shell.complete;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Listener;
import dev.crossq.ccs.Tasks;
import dev.crossq.cli.shell.edit.Words;
import dev.crossq.engine.IndexTrust;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names from the clusters, fetched in the background by small statements and remembered for a while. A lookup that
 * fails gives nothing: the statement itself will say why.
 */
public final class Lookups implements AutoCloseable {
    private static final Duration FRESH = Duration.ofMinutes(1);
    private static final Duration DEADLINE = Duration.ofSeconds(10);
    private static final int SAMPLE = 1000;

    private record Lookup<T>(Future<List<T>> answer, long started) {}

    private final Session session;
    private final ExecutorService threads = Executors.newCachedThreadPool(Tasks.daemons("crossq-completion"));
    private final Set<Activity> running = ConcurrentHashMap.newKeySet();
    private final Map<String, Lookup<String>> names = new ConcurrentHashMap<>();
    private final Map<String, Lookup<Result.Column>> columns = new ConcurrentHashMap<>();
    private final Supplier<StatementOptions> options;

    public Lookups(Session session, Supplier<StatementOptions> options) {
        this.session = session;
        this.options = options;
    }

    /** Starts on the names that most statements begin with. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void prefetch() {
        clusters();
        indices("");
    }

    /** The clusters other than the main one. */
    Future<List<String>> clusters() {
        return firstColumn("show clusters | where LINK != 'local' | fields CLUSTER_NAME", Map.of());
    }

    /** The indices of a cluster, written as {@code eu:}, or of the main one. */
    Future<List<String>> indices(String cluster) {
        return firstColumn("show tables like " + Words.quote(cluster + "%", '\'') + " | fields TABLE_NAME", Map.of());
    }

    /** The values in one page of documents, the commonest first. */
    Future<List<String>> values(String source, String field, String prefix) {
        String name = Words.quote(field, '`');
        String filter = prefix.isEmpty() ? "isnotnull(" + name + ")" : "like(" + name + ", $prefix)";
        return firstColumn(
                source + " | where " + filter + " | fields " + name + " | head " + SAMPLE,
                Map.of("prefix", prefix.replaceAll("[\\\\%_]", "\\\\$0") + "%"));
    }

    boolean hasDefaultSource() {
        return options.get().sources().source() != null;
    }

    Future<List<Result.Column>> columns(String statement) {
        StatementOptions bounded = bounded(Map.of());
        return remembered(columns, statement, activity -> session.columnsOf(statement, bounded, activity));
    }

    private Future<List<String>> firstColumn(String statement, Map<String, String> parameters) {
        StatementOptions bounded = bounded(parameters);
        return remembered(names, statement + parameters, activity -> {
            Map<String, Integer> counts = new TreeMap<>();
            try (Result result = session.execute(statement, bounded, activity)) {
                for (List<@Nullable Object[]> rows = result.next(); rows != null; rows = result.next()) {
                    for (@Nullable Object[] row : rows) {
                        Object cell = row[0];
                        (cell instanceof List<?> list ? list.stream() : Stream.ofNullable(cell))
                                .forEach(value -> counts.merge(String.valueOf(value), 1, Integer::sum));
                    }
                }
            }
            return counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .map(Map.Entry::getKey)
                    .toList();
        });
    }

    private StatementOptions bounded(Map<String, String> more) {
        StatementOptions given = options.get();
        Map<String, String> parameters = new HashMap<>(given.parameters());
        parameters.putAll(more);
        return new StatementOptions(
                null,
                parameters,
                given.input(),
                List.of(),
                given.zone(),
                given.remoteSchema(),
                false,
                true,
                false,
                IndexTrust.ALWAYS,
                null,
                given.keepAlive(),
                DEADLINE,
                documents -> documents <= SAMPLE,
                null,
                given.sources());
    }

    private <T> Future<List<T>> remembered(
            Map<String, Lookup<T>> memory, String key, Function<Activity, List<T>> fetch) {
        long now = System.nanoTime();
        memory.values().removeIf(lookup -> now - lookup.started() > FRESH.toNanos());
        return memory.computeIfAbsent(
                        key,
                        unused -> new Lookup<>(
                                threads.submit(() -> {
                                    Activity activity = new Activity(Listener.SILENT, true);
                                    running.add(activity);
                                    try (activity) {
                                        return fetch.apply(activity);
                                    } catch (QueryException e) {
                                        memory.remove(key);
                                        return List.<T>of();
                                    } finally {
                                        running.remove(activity);
                                    }
                                }),
                                now))
                .answer();
    }

    @Override
    public void close() {
        threads.shutdown();
        running.forEach(Activity::close);
    }
}
