package dev.crossq.engine.plan;

import java.util.List;

/**
 * A small query whose answer a part of a plan waits for.
 *
 * @param purpose what is asked, for explanations
 * @param later plans that read at least what the waiting part will read, once it is known
 */
public record Probe(String purpose, Plan input, List<Column> columns, List<Plan> later) {
    public Probe(String purpose, Plan input, List<Column> columns) {
        this(purpose, input, columns, List.of());
    }
}
