package dev.crossq.cli.run;

import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Messages;
import dev.crossq.cli.host.StatementText;
import dev.crossq.engine.QueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one statement ended.
 *
 * @param unmet what was expected of the answer and is not so
 * @param readerLeft whether the output was a pipe that has been closed
 */
public record Outcome(
        ExitStatus status, @Nullable QueryException error, List<String> unmet, long rows, boolean readerLeft) {
    public static Outcome of(QueryException error) {
        return new Outcome(ExitStatus.of(error), error, List.of(), 0, false);
    }

    /** Whether time alone might mend it. */
    boolean mayPassLater() {
        return error == null
                ? !status.isAnswer()
                : error.kind() == QueryException.Kind.NOT_FOUND || error.kind() == QueryException.Kind.FAILED;
    }

    /** One line on what went wrong. */
    public String summary() {
        return (error != null ? String.valueOf(error.getMessage()) : String.join("\n", unmet))
                .lines()
                .findFirst()
                .orElse("");
    }

    public void report(@Nullable StatementText source, Messages messages) {
        if (error != null) {
            messages.error(error, source);
        }
        unmet.forEach(messages::checkFailed);
    }
}
