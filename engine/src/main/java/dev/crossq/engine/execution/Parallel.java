package dev.crossq.engine.execution;

import dev.crossq.ccs.Activity;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a statement's tasks side by side. The first failure stops the statement, and so the other tasks. */
final class Parallel {
    private Parallel() {}

    static <T> List<T> all(List<Supplier<T>> tasks, int threads, Activity activity) {
        if (tasks.size() <= 1) {
            return tasks.stream().map(Supplier::get).toList();
        }
        ExecutorService pool = Executors.newFixedThreadPool(
                Math.min(threads, tasks.size()), task -> Stacks.thread(task, "crossq-load"));
        AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
        List<CompletableFuture<T>> results = tasks.stream()
                .map(task -> CompletableFuture.supplyAsync(task, pool).whenComplete((result, failure) -> {
                    if (failure != null
                            && firstFailure.compareAndSet(
                                    null, Objects.requireNonNullElse(failure.getCause(), failure))) {
                        activity.close();
                    }
                }))
                .toList();
        pool.shutdown();
        CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .join();
        if (firstFailure.get() instanceof Error error) {
            throw error;
        } else if (firstFailure.get() instanceof RuntimeException failure) {
            throw failure;
        }
        return results.stream().map(CompletableFuture::join).toList();
    }
}
