package dev.crossq.ccs.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.document.Hit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Gives a stream's hits as rows, in pages of the size asked for, and keeps track of progress. */
final class PagedRows implements DocumentScan {
    private final HitStream stream;
    private final ScanRequest.Paging paging;
    private final JsonNode aggregations;
    private final Position position;
    private final Activity activity;
    private List<Hit> pending = List.of();
    private boolean ended;

    PagedRows(
            HitStream stream, ScanRequest.Paging paging, JsonNode aggregations, Position position, Activity activity) {
        this.stream = stream;
        this.paging = paging;
        this.aggregations = aggregations;
        this.position = position;
        this.activity = activity;
        position.total().ifPresent(total -> activity.listener().progress(total - position.given(), 0));
    }

    @Override
    public OptionalLong total() {
        return position.total();
    }

    @Override
    public JsonNode aggregations() {
        return aggregations;
    }

    @Override
    public @Nullable List<@Nullable Object[]> next() {
        activity.checkRunning();
        Integer pageSize = paging.pageSize();
        List<Hit> hits = new ArrayList<>();
        while (hits.size() < (pageSize == null ? 1 : pageSize) && fill()) {
            int count = pageSize == null ? pending.size() : Math.min(pending.size(), pageSize - hits.size());
            hits.addAll(pending.subList(0, count));
            pending = count == pending.size() ? List.of() : pending.subList(count, pending.size());
        }
        if (hits.isEmpty()) {
            return null;
        }
        if (paging.resumable()) {
            position.pass(hits);
        }
        activity.listener().progress(0, hits.size());
        List<@Nullable Object[]> rows = new ArrayList<>(hits.size());
        hits.forEach(hit -> rows.add(hit.row()));
        return rows;
    }

    private boolean fill() {
        while (pending.isEmpty() && !ended) {
            List<Hit> hits = stream.next();
            ended = hits == null;
            pending = hits == null ? List.of() : hits;
        }
        return !pending.isEmpty();
    }

    @Override
    public JsonNode position() {
        return position.toJson(stream instanceof SnapshotScan scan ? scan.save() : MissingNode.getInstance());
    }

    @Override
    public void detach() {
        if (stream instanceof SnapshotScan scan) {
            scan.detach();
        }
        close();
    }

    @Override
    public void close() {
        stream.close();
    }
}
