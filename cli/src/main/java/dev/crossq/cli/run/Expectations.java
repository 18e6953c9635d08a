package dev.crossq.cli.run;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.output.ForwardingResult;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code --expect-rows} and {@code --assert} ask of an answer. */
final class Expectations {
    private static final int SAMPLE_ROWS = 5;

    private final @Nullable RowCount count;
    private final List<Value> assertions;
    private final ZoneId zone;

    Expectations(Settings settings) {
        this.count = settings.get(Flag.EXPECT_ROWS).map(RowCount::of).orElse(null);
        this.assertions = settings.all(Flag.ASSERT);
        this.zone = settings.zone();
    }

    boolean isEmpty() {
        return count == null && assertions.isEmpty();
    }

    Watched watch(Result result) {
        if (result.isExplanation() && !isEmpty()) {
            throw QueryException.invalid("an explanation has no rows to check");
        }
        return new Watched(result);
    }

    /** A number of rows and the first few of them. */
    private static final class Tally {
        final List<@Nullable Object[]> sample = new ArrayList<>();
        long rows;

        void add(@Nullable Object[] row) {
            if (rows++ < SAMPLE_ROWS) {
                sample.add(row.clone());
            }
        }
    }

    /** A result whose rows are judged as they pass. */
    final class Watched extends ForwardingResult {
        private final Tally all = new Tally();
        private final List<Tally> offenders =
                assertions.stream().map(unused -> new Tally()).toList();
        private boolean ended;

        private Watched(Result result) {
            super(result);
        }

        @Override
        public @Nullable List<@Nullable Object[]> next() {
            List<@Nullable Object[]> rows = ended ? null : super.next();
            ended = rows == null;
            if (rows != null) {
                int first = columns().size();
                for (@Nullable Object[] row : rows) {
                    all.add(row);
                    for (int i = 0; i < offenders.size(); i++) {
                        if (!Objects.equals(row[first + i], true)) {
                            offenders.get(i).add(row);
                        }
                    }
                }
            }
            return rows;
        }

        /** Notes that the result was read to its end, if not through here. */
        void counted(long rows) {
            all.rows = rows;
            ended = true;
        }

        void drain() {
            while (!ended) {
                next();
            }
        }

        Outcome outcome(boolean partial, boolean readerLeft) {
            if (partial && !isEmpty()) {
                return Outcome.of(QueryException.failed("the answer is partial, so it passes no check", null));
            }
            List<String> unmet = new ArrayList<>();
            if (count != null && !count.allows(all.rows)) {
                unmet.add(String.format(Locale.ROOT, "expected %s, got %,d", count, all.rows)
                        + (count.isExceededBy(all.rows) ? table(all, "") : ""));
            }
            for (int i = 0; i < offenders.size(); i++) {
                String assertion = assertions.get(i).text().strip();
                Tally wrong = offenders.get(i);
                if (all.rows == 0) {
                    unmet.add("there is no row on which to assert " + assertion);
                } else if (wrong.rows > 0) {
                    unmet.add(String.format(
                                    Locale.ROOT,
                                    "%s is not true on %,d of %s",
                                    assertion,
                                    wrong.rows,
                                    Display.count(all.rows, "row"))
                            + table(wrong, assertion));
                }
            }
            ExitStatus status =
                    !unmet.isEmpty() ? ExitStatus.CHECK_FAILED : partial ? ExitStatus.PARTIAL : ExitStatus.SUCCESS;
            return new Outcome(status, null, unmet, all.rows, readerLeft);
        }

        private String table(Tally tally, String subject) {
            long more = tally.rows - tally.sample.size();
            return tally.rows == 0
                    ? ""
                    : "\n" + SampleTable.of(columns(), tally.sample, subject, zone)
                            + (more > 0 ? "\nand " + Display.count(more, "more row") : "");
        }
    }
}
