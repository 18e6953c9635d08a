package dev.crossq.cli.check;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ErrorText;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Paint;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.run.Outcome;
import dev.crossq.engine.QueryException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What came of one check. */
record Verdict(String name, @Nullable StatementText source, Outcome outcome, Duration time) {
    static Verdict unrun(String name, QueryException why) {
        return new Verdict(name, null, Outcome.of(why), Duration.ZERO);
    }

    boolean passed() {
        return outcome.status() == ExitStatus.SUCCESS;
    }

    /** The query was answered, and the answer is not what was expected. Anything else that does not pass is an error. */
    boolean failed() {
        return outcome.status() == ExitStatus.CHECK_FAILED;
    }

    String details(Paint paint) {
        QueryException error = outcome.error();
        return error != null
                ? ErrorText.of(error, source, paint)
                : Display.escapeLines(String.join("\n", outcome.unmet()));
    }
}
