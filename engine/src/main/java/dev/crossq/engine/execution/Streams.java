package dev.crossq.engine.execution;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Positions;
import dev.crossq.engine.plan.Rows;
import java.util.ArrayList;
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

    static Rows map(Rows input, UnaryOperator<List<@Nullable Object[]>> change) {
        return new Rows() {
            @Override
            public @Nullable List<@Nullable Object[]> next() {
                List<@Nullable Object[]> batch = input.next();
                return batch == null ? null : change.apply(batch);
            }

            @Override
            public void close() {
                input.close();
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
        return map(input, batch -> {
            List<@Nullable Object[]> picked = new ArrayList<>(batch.size());
            for (@Nullable Object[] row : batch) {
                @Nullable Object[] values = new Object[sources.length];
                for (int i = 0; i < sources.length; i++) {
                    values[i] = row[sources[i]];
                }
                picked.add(values);
            }
            return picked;
        });
    }

    /** Closes its input as soon as it has enough. */
    static Rows limit(Rows input, long offset, long count) {
        return new Rows() {
            private long toSkip = offset;
            private long toGive = count;

            @Override
            public @Nullable List<@Nullable Object[]> next() {
                List<@Nullable Object[]> batch = toGive == 0 ? null : input.next();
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
            public @Nullable List<@Nullable Object[]> next() {
                List<@Nullable Object[]> batch = current.next();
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
