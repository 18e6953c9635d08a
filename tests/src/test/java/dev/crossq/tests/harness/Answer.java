package dev.crossq.tests.harness;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.Result;
import dev.crossq.engine.session.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All that a statement gave.
 *
 * @param warnings the notices of a partial answer included
 * @param requests each as {@code METHOD /path {"compact":"body"}}
 */
public record Answer(
        List<Result.Column> columns, List<List<Object>> rows, List<String> warnings, List<String> requests) {
    /** Runs a statement to its end, and lets its {@link QueryException} through. */
    public static Answer of(Session session, String statement, Options options) {
        return of(session, statement, options, new Recorder());
    }

    public static Answer of(Session session, String statement, Options options, Recorder heard) {
        try (Activity activity = new Activity(heard, options.allowsPartial());
                Result result = session.execute(statement, options.build(), activity)) {
            List<List<Object>> rows = new ArrayList<>();
            for (List<Object[]> batch = result.next(); batch != null; batch = result.next()) {
                batch.forEach(row -> rows.add(Arrays.asList(row.clone())));
            }
            return new Answer(result.columns(), rows, heard.warnings(), heard.requests());
        }
    }

    public List<String> names() {
        return columns.stream().map(Result.Column::name).toList();
    }

    public List<Object> column(String name) {
        int position = names().indexOf(name);
        return rows.stream().map(row -> row.get(position)).toList();
    }

    /** The value in an answer of one row and one column. */
    public Object value() {
        if (rows.size() != 1 || columns.size() != 1) {
            throw new AssertionError("expected one value, got " + rows);
        }
        return rows.get(0).get(0);
    }
}
