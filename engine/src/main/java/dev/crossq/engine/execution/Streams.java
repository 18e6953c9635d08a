package dev.crossq.engine.execution;

import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Positions;
import dev.crossq.engine.plan.Rows;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps that need no evaluation: choosing columns, limiting and appending. */
final class Streams {
    private Streams() {}

    static Rows map(Rows input, UnaryOperator<Batch> change) {
        return map(input, change, () -> {});
    }

    static Rows map(Rows input, UnaryOperator<Batch> change, Runnable whenClosed) {
        return reading(
                () -> {
                    Batch batch = input.next();
                    return batch == null ? null : change.apply(batch);
                },
                () -> {
                    input.close();
                    whenClosed.run();
                });
    }

    /** The same rows in batches of more than {@code count}, but for the last. */
    static Rows gather(Rows input, int count) {
        return reading(
                () -> {
                    Batch batch = input.take(count);
                    return batch.isEmpty() ? null : batch;
                },
                input::close);
    }

    /** The same rows, of which the first have been read by the time this returns. */
    static Rows started(Rows input) {
        Batch first = input.take(0);
        Rows ahead = Rows.of(first);
        return reading(
                () -> {
                    Batch batch = ahead.next();
                    return batch != null || first.isEmpty() ? batch : input.next();
                },
                input::close);
    }

    static Rows reading(Rows batches, Runnable whenClosed) {
        return new Rows() {
            @Override
            public @Nullable Batch next() {
                return batches.next();
            }

            @Override
            public void close() {
                whenClosed.run();
            }
        };
    }

    static Rows pick(Rows input, List<Column> present, List<Column> wanted) {
        if (present.equals(wanted)) {
            return input;
        }
        Map<Column, Integer> positions = Positions.of(present);
        int[] sources = wanted.stream()
                .mapToInt(column -> Objects.requireNonNull(positions.get(column), column.name()))
                .toArray();
        return map(input, batch -> batch.select(sources));
    }

    /** Closes its input as soon as it has enough. */
    static Rows limit(Rows input, long offset, long count) {
        return new Rows() {
            private long toSkip = offset;
            private long toGive = count;

            @Override
            public @Nullable Batch next() {
                Batch batch = toGive == 0 ? null : input.next();
                if (batch == null) {
                    return null;
                }
                int from = (int) Math.min(toSkip, batch.size());
                int size = (int) Math.min(toGive, batch.size() - from);
                toSkip -= from;
                toGive -= size;
                if (toGive == 0) {
                    input.close();
                }
                return batch.subList(from, from + size);
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }

    /** Opens each part only when the one before it has ended. */
    static Rows concat(List<Supplier<Rows>> parts) {
        Iterator<Supplier<Rows>> remaining = parts.iterator();
        return new Rows() {
            private Rows current = remaining.next().get();

            @Override
            public @Nullable Batch next() {
                Batch batch = current.next();
                while (batch == null && remaining.hasNext()) {
                    current.close();
                    current = remaining.next().get();
                    batch = current.next();
                }
                return batch;
            }

            @Override
            public void close() {
                current.close();
            }
        };
    }
}
