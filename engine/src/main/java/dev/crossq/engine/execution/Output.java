package dev.crossq.engine.execution;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import java.util.List;

/** The rows of a stage that has been started. They can go into one {@link Sink}. */
public sealed interface Output {
    <T> T into(Sink<T> sink);

    record Streamed(Rows rows) implements Output {
        @Override
        public <T> T into(Sink<T> sink) {
            return sink.take(rows);
        }
    }

    record Loaded(Plan plan, List<Column> columns) implements Output {
        @Override
        public <T> T into(Sink<T> sink) {
            return sink.take(plan, columns);
        }
    }
}
