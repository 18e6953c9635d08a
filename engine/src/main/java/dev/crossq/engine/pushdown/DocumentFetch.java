package dev.crossq.engine.pushdown;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.document.Read;
import dev.crossq.ccs.search.DocumentScan;
import dev.crossq.ccs.search.ScanRequest;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.type.Scalar;
import java.util.List;
import java.util.Objects;

/** Reads documents: those of a selection, maybe sorted, up to a limit. */
public final class DocumentFetch implements Fetch {
    private final Selection selection;
    private final List<SortKey> sort;
    private final long limit;
    private final Demand demand;
    private final List<String> reasons;
    private final Guards guards;

    DocumentFetch(Selection selection, List<SortKey> sort, long limit, Demand demand, List<String> reasons) {
        this.selection = selection;
        this.sort = sort;
        this.limit = limit;
        this.demand = demand;
        this.reasons = reasons;
        this.guards = new Guards(selection);
        sort.stream()
                .map(key -> selection.group().docValues(key.value()))
                .filter(Objects::nonNull)
                .forEach(guards::needAllValues);
    }

    /** Whether the cluster can sort by this key. */
    static boolean canSort(Selection selection, SortKey key, boolean assumes) {
        IndexedField field = selection.group().docValues(key.value());
        return selection.scan().columns().containsAll(Exprs.columns(key.value()))
                && (field != null
                        ? field.type() != Scalar.UNSIGNED_LONG
                                && (assumes || !selection.group().mayLackValues(field))
                        : key.value() instanceof Expr.Ref ref && ref.column().attribute() == Attribute.Metadata.SCORE);
    }

    @Override
    public String name() {
        return selection.group().name();
    }

    @Override
    public List<String> reasons() {
        return reasons;
    }

    public List<String> indices() {
        return selection.group().target().indices();
    }

    public Demand demand() {
        return demand;
    }

    @Override
    public JsonNode request(List<Column> columns, ScanRequest.Paging paging) {
        return selection.group().target().describe(scanRequest(columns, paging));
    }

    @Override
    public long estimate(Activity activity) {
        ObjectNode count =
                Json.object("query", selection.query()).put("size", 0).put("track_total_hits", true);
        return limit <= 1_000
                ? limit
                : Math.min(
                        limit,
                        selection
                                .group()
                                .target()
                                .search(count, activity)
                                .path("hits")
                                .path("total")
                                .path("value")
                                .asLong());
    }

    /**
     * Sends the first request.
     *
     * @throws Replan if its answer shows that the fetch would be wrong
     */
    public DocumentScan open(List<Column> columns, ScanRequest.Paging paging, Activity activity) {
        DocumentScan scan = selection.send(
                () -> selection.group().target().scan(scanRequest(columns, paging), activity), this::work);
        Plan instead = guards.check(scan.aggregations(), sort.isEmpty());
        if (instead != null) {
            scan.close();
            throw new Replan(work(instead));
        }
        return scan;
    }

    private Plan work(Plan documents) {
        return Plans.firstRows(documents, sort, limit);
    }

    private ScanRequest scanRequest(List<Column> columns, ScanRequest.Paging paging) {
        List<ScanRequest.SortField> keys = sort.stream()
                .map(key -> {
                    IndexedField field = selection.group().docValues(key.value());
                    return new ScanRequest.SortField(
                            field == null ? null : field.mapping(), key.descending(), key.nullsFirst());
                })
                .toList();
        ObjectNode aggregations = guards.aggregations();
        return new ScanRequest(
                selection.query(),
                columns.stream().map(this::read).toList(),
                keys,
                demand.order(),
                limit,
                demand.reading() == Demand.Reading.STOPPING_EARLY && limit == Plan.Limit.ALL,
                aggregations.isEmpty() ? null : aggregations,
                paging);
    }

    private Read read(Column column) {
        Attribute attribute = column.attribute();
        if (attribute instanceof Attribute.Field field) {
            return new Read.Field(
                    Objects.requireNonNull(selection.group().schema().field(field.path())),
                    demand.shown().contains(column));
        } else if (attribute instanceof Attribute.Source source) {
            return new Read.Source(source.path());
        } else if (attribute == Attribute.Metadata.SOURCE) {
            return new Read.WholeSource();
        } else if (attribute instanceof Attribute.Matches matches) {
            return new Read.Matches(matches.query());
        } else if (attribute instanceof Attribute.Highlight highlight) {
            return new Read.Highlight(highlight.field(), highlight.options());
        }
        return attribute == Attribute.Metadata.ID
                ? new Read.Id()
                : attribute == Attribute.Metadata.INDEX ? new Read.Index() : new Read.Score();
    }
}
