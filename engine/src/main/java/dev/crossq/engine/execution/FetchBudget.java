package dev.crossq.engine.execution;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.physical.Stage;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.fetch.Fetch;
import dev.crossq.engine.pushdown.fetch.GroupFetch;
import java.util.Locale;

/** Holds what a statement pulls for local work, over all its fetches, to {@code --max-fetch}. Thread-safe. */
final class FetchBudget {
    private final StatementOptions.FetchLimit limit;
    private long pulled;

    FetchBudget(StatementOptions.FetchLimit limit) {
        this.limit = limit;
    }

    /** The same rows, each batch charged as it comes. */
    Rows charging(Rows rows, Stage.Fetching stage) {
        return Streams.map(rows, batch -> {
            charge(batch.size(), stage);
            return batch;
        });
    }

    synchronized void charge(long rows, Stage.Fetching stage) {
        String localStep = stage.localStep();
        if (localStep == null) {
            return;
        }
        Fetch fetch = stage.fetch();
        pulled += rows;
        if (!limit.allows(pulled)) {
            String why = fetch.reasons().isEmpty()
                    ? "the cluster cannot do " + localStep
                    : fetch.reasons().get(0);
            throw QueryException.invalid(
                    null,
                    String.format(
                            Locale.ROOT,
                            "this would pull %,d %s from %s for local work, more than --max-fetch allows; %s",
                            pulled,
                            fetch instanceof GroupFetch ? "groups" : "documents",
                            fetch.name(),
                            why),
                    "filter first on indexed fields, such as a time range, or use match() for text; or raise --max-fetch");
        }
    }
}
