package dev.crossq.cli.run;

import dev.crossq.ccs.Activity;
import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.output.FollowWriter;
import dev.crossq.cli.output.ListResult;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.Session;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a statement under {@code --follow} as they come, until it is interrupted or its input ends. */
public final class FollowRun {
    private FollowRun() {}

    /** Refuses the settings that need an answer's end. */
    static void validate(Settings settings) {
        for (Flag flag : List.of(Flag.EXPECT_ROWS, Flag.ASSERT, Flag.WAIT, Flag.CURSOR, Flag.EXPLAIN)) {
            if (settings.get(flag).isPresent()) {
                throw QueryException.invalid(flag.longName() + " does not go with following");
            }
        }
        if (settings.get(Flag.OUTPUT).isPresent()) {
            throw QueryException.invalid(
                    null,
                    "an output file appears only when it is complete, and following never is",
                    "redirect stdout with >");
        } else if (!FollowWriter.supports(settings.format())) {
            throw QueryException.invalid(
                    null,
                    "the " + settings.format().label() + " format needs an end, which following has none of",
                    "use log, ndjson, csv, tsv, raw, bulk, table or vertical");
        }
        latest(settings);
    }

    private static @Nullable Integer latest(Settings settings) {
        return settings.get(Flag.LATEST)
                .map(count -> (int) count.asNumber(0, 100_000))
                .orElse(null);
    }

    public static Result start(
            Session session, StatementText source, Settings settings, StatementOptions options, Activity activity) {
        return session.follow(source.text(), options, latest(settings), activity);
    }

    /** With {@code numbered}, events get their numbers. */
    public static Outcome write(
            Result result,
            boolean numbered,
            Settings settings,
            Attempt attempt,
            Style style,
            Destination destination,
            Context context)
            throws IOException {
        FollowWriter writer = new FollowWriter(settings.format(), style, destination.stream(), numbered);
        Runnable release = context.messages().holdStatus();
        try {
            for (List<@Nullable Object[]> rows = result.next(); rows != null; rows = result.next()) {
                writer.write(attempt.shaped(new ListResult(result.columns(), result.outline(), rows)));
                destination.deliver();
            }
            writer.finish(List.of());
            destination.deliver();
            return attempt.delivered(writer.count());
        } finally {
            release.run();
        }
    }
}
