package dev.crossq.engine.local;

import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.InternalTable;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.source.LocalTable;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Steps that run on one batch after another. Their SQL is prepared once, and again only when a further column turns out to hold arrays. */
public final class BatchQuery implements AutoCloseable {
    /** The rows of a feed, as a leaf of the steps. */
    private record Fed(String from, List<Column> columns, BitSet withArrays) implements LocalTable, InternalTable {
        @Override
        public String name() {
            return "a batch";
        }

        @Override
        public boolean isSearchable() {
            return false;
        }

        @Override
        public Reading read(List<Column> wanted, long rowLimit) {
            return StoredTable.reading(from, columns, withArrays, wanted);
        }
    }

    private record Prepared(LocalQuery query, Feed feed, Supplier<Rows> rows) {}

    private final Workspace workspace;
    private final List<Column> given;
    private final UnaryOperator<Plan> steps;
    private final List<Column> wanted;
    private @Nullable Prepared prepared;

    BatchQuery(Workspace workspace, List<Column> given, UnaryOperator<Plan> steps, List<Column> wanted) {
        this.workspace = workspace;
        this.given = given;
        this.steps = steps;
        this.wanted = wanted;
    }

    public Batch run(Batch batch) {
        if (batch.isEmpty()) {
            return batch;
        }
        Prepared current = prepared != null && prepared.feed().refill(batch) ? prepared : prepare(batch);
        return Batch.of(current.rows().get().toList());
    }

    private Prepared prepare(Batch batch) {
        BitSet withArrays = prepared == null ? new BitSet() : prepared.feed().withArrays();
        close();
        LocalQuery query = workspace.start();
        Feed feed = new Feed(given, batch, 0, query::fail);
        feed.withArrays().or(withArrays);
        Plan plan = steps.apply(new Plan.Scan(new Fed(query.from(feed), given, feed.withArrays()), given));
        PlanWriter.Select select = workspace.writer(query).select(plan, wanted);
        prepared = new Prepared(query, feed, query.repeatable(select.sql(), select.types(), select.multi()));
        return prepared;
    }

    @Override
    public void close() {
        if (prepared != null) {
            prepared.query().close();
        }
    }
}
