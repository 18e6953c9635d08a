package dev.crossq.ccs;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Work on other threads, which never keep the process alive. */
public final class Tasks {
    /** Room for the deepest plan that the parser lets through. It costs only address space until it is used. */
    private static final long STACK_BYTES = 256L << 20;

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(daemons("crossq-task"));

    private static final long GRACE_MILLIS = 300;

    private Tasks() {}

    /** Makes threads for work that needs a pool of its own. */
    public static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(null, task, name, STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static void run(Runnable task) {
        THREADS.execute(task);
    }

    public static <T> CompletableFuture<T> start(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, THREADS);
    }

    /** The task's result, or its failure as it was thrown. */
    public static <T> T await(CompletableFuture<T> task, Activity activity) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            throw activity.interrupted();
        } catch (ExecutionException e) {
            throw rethrown(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /**
     * As {@link CompletableFuture#join}, but leaves behind a task that goes on computing after the activity has stopped, as
     * native code may. It is given time to close what it has open on a cluster.
     */
    public static <T> T joinOrAbandon(CompletableFuture<T> task, Activity activity) {
        Runnable withdraw = activity.onStop(() -> abandonSoon(task, activity));
        try {
            return task.join();
        } finally {
            withdraw.run();
        }
    }

    private static void abandonSoon(CompletableFuture<?> task, Activity activity) {
        CompletableFuture.delayedExecutor(GRACE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    if (!activity.isRequesting()) {
                        task.completeExceptionally(activity.stopReason());
                    } else if (!task.isDone()) {
                        abandonSoon(task, activity);
                    }
                });
    }

    /** Applies {@code task} to all the items at once. */
    public static <T, R> List<R> map(Collection<T> items, Function<T, R> task, Activity activity) {
        List<CompletableFuture<R>> started =
                items.stream().map(item -> start(() -> task.apply(item))).toList();
        return started.stream().map(result -> await(result, activity)).toList();
    }

    /** As {@link #mapOrStop}, with an activity of the tasks' own, so that a failure stops only them. */
    public static <T, R> List<R> map(List<T> items, int atOnce, BiFunction<Activity, T, R> task, Activity activity) {
        try (Activity part = activity.child()) {
            return mapOrStop(items, atOnce, item -> task.apply(part, item), part);
        }
    }

    /** Applies {@code task} to a few items at once. The first failure stops the activity, and is thrown once the others have ended. */
    public static <T, R> List<R> mapOrStop(List<T> items, int atOnce, Function<T, R> task, Activity activity) {
        if (items.size() <= 1) {
            return items.stream().map(task).toList();
        }
        Map<Integer, R> results = new ConcurrentSkipListMap<>();
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        map(
                IntStream.range(0, Math.min(atOnce, items.size())).boxed().toList(),
                worker -> {
                    try {
                        for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                            activity.checkRunning();
                            results.put(i, task.apply(items.get(i)));
                        }
                    } catch (RuntimeException | Error e) {
                        failure.compareAndSet(null, e);
                        activity.close();
                    }
                    return worker;
                },
                activity);
        Throwable first = failure.get();
        if (first != null) {
            throw rethrown(first);
        }
        return List.copyOf(results.values());
    }

    public static RuntimeException rethrown(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }
}
