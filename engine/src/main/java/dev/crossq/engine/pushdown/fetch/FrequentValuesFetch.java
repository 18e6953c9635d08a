package dev.crossq.engine.pushdown.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.search.Searches;
import dev.crossq.ccs.search.Target;
import dev.crossq.ccs.view.Aggregates;
import dev.crossq.ccs.view.Searcher;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.optimize.Optimizer;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.FrequentValues;
import dev.crossq.engine.plan.FrequentValues.Counts;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.pushdown.filter.Clause;
import dev.crossq.engine.pushdown.filter.IndexGroup;
import dev.crossq.engine.pushdown.group.GroupKey;
import dev.crossq.engine.pushdown.group.GroupSearch;
import dev.crossq.engine.pushdown.guard.FetchContext;
import dev.crossq.engine.pushdown.guard.Guards;
import dev.crossq.engine.pushdown.guard.Outcome;
import dev.crossq.engine.pushdown.guard.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link FrequentValues} of a selection. An aggregation costs as much on an empty field as on a full one, so it first
 * finds the fields that hold data, and then asks for the terms of those alone.
 */
public final class FrequentValuesFetch implements RowFetch {
    /** What is left out then counts under 1/200 + 1/250 of a side, which is less than {@link FrequentValues#LEAST_SHARE}. */
    private static final int TERMS = 200;

    private static final int TERMS_OF_A_SHARD = 250;

    /** These keep a request under the usual limits on buckets and on clauses. */
    private static final int FIELDS_COUNTED = 100;

    private static final int FIELDS_SOUGHT = 450;

    private static final int DOCUMENTS_SAMPLED = 300;
    private static final int MOST_SAMPLES = 3;

    /**
     * A field that the cluster can find to be empty.
     *
     * @param key null if it cannot list the values
     */
    private record Subject(
            int position,
            Expr value,
            String path,
            Clause present,
            @Nullable GroupKey key) {}

    private final Selection selection;
    private final Plan.Aggregate aggregate;
    private final Clause inside;
    private final List<Subject> subjects = new ArrayList<>();
    private final Map<Integer, FrequentValues.Field> unknown = new HashMap<>();

    private FrequentValuesFetch(Selection selection, Plan.Aggregate aggregate, Clause inside) {
        this.selection = selection;
        this.aggregate = aggregate;
        this.inside = inside;
        List<Expr> arguments = aggregate.calls().get(0).arguments();
        for (int i = 1; i < arguments.size(); i++) {
            Expr value = arguments.get(i);
            Column column = Exprs.columns(value).stream().findFirst().orElse(null);
            boolean plain = value instanceof Expr.Ref
                    || (value instanceof Expr.Cast cast && cast.operand() instanceof Expr.Ref);
            Clause present = column == null || !plain ? null : selection.exactly(Exprs.notNull(column.ref()));
            if (present != null && column != null && column.attribute() instanceof Attribute.Field field) {
                subjects.add(new Subject(i - 1, value, field.path(), present, GroupKey.of(value, selection, false)));
            } else if (!Exprs.isNullLiteral(value)) {
                unknown.put(i - 1, FrequentValues.Field.UNKNOWN);
            }
        }
    }

    /** A fetch for each group of indices, or a null where there can be none. */
    public static Plan plan(Plan.Aggregate aggregate, Optimizer optimizer) {
        Plan.SetOperation union = Unions.match(aggregate.input());
        if (union != null) {
            return Unions.of(
                    union.branches().stream()
                            .map(branch -> aggregate.over(branch.plan()).mapExpressions(Unions.into(union, branch)))
                            .map(part -> optimizer.optimize(part, aggregate.defined()))
                            .map(part ->
                                    part instanceof Plan.Aggregate asked ? plan(asked, optimizer) : nothing(aggregate))
                            .toList(),
                    aggregate.defined());
        } else if (!Selection.matches(aggregate.input())) {
            return aggregate.input() instanceof Plan.Values values
                            && values.rows().isEmpty()
                    ? new Plan.Values(aggregate.defined(), List.of())
                    : nothing(aggregate);
        }
        Selection selection = Selection.of(aggregate.input(), Selection.Purpose.GROUPING);
        Expr condition = aggregate.calls().get(0).arguments().get(0);
        Clause inside = selection.exactly(
                condition instanceof Expr.Case choice ? choice.branches().get(0).condition() : condition);
        return inside == null
                        || !selection.residual().isEmpty()
                        || selection.group().knows(IndexGroup.Kind.MISCOUNTS)
                ? nothing(aggregate)
                : new Plan.Scan(new FrequentValuesFetch(selection, aggregate, inside), aggregate.defined());
    }

    private static Plan nothing(Plan.Aggregate aggregate) {
        return new Plan.Values(aggregate.defined(), Collections.singletonList(new Object[1]));
    }

    @Override
    public String name() {
        return selection.group().name();
    }

    @Override
    public String verb() {
        return "aggregate";
    }

    @Override
    public List<Target> sources() {
        // It sends several searches, which must see the same documents.
        return List.of(selection.group().target(), selection.group().target());
    }

    @Override
    public List<String> reasons() {
        return List.of();
    }

    @Override
    public List<String> assumptions() {
        return guards().describe();
    }

    @Override
    public JsonNode request(List<Column> columns, StatementOptions options) {
        return sample(selection.query());
    }

    private static ObjectNode sample(JsonNode query) {
        return Json.object("query", query).put("size", DOCUMENTS_SAMPLED).put("track_total_hits", false);
    }

    private Guards guards() {
        Guards guards = new Guards(selection);
        guards.assumeAbsent(inside.lossy());
        return guards;
    }

    @Override
    public Outcome<Rows> open(List<Column> columns, FetchContext context) {
        return selection
                .attempt(
                        context,
                        selection.scan().columns().stream().map(Column::ref),
                        Rows::close,
                        () -> selection.given(
                                context.view().read(selection.group().target(), selection.query()), searcher -> {
                                    try (searcher) {
                                        return sides(searcher, context).then(rows -> find(rows, searcher, context));
                                    }
                                }))
                .orElse(aggregate::over);
    }

    /** Counts the rows of each side, and checks that the cluster selects and divides them rightly. */
    private Outcome<Counts> sides(Searcher searcher, FetchContext context) {
        Guards guards = guards();
        ObjectNode aggregations = guards.aggregations();
        aggregations.set("all", Json.object("filter", selection.query()));
        aggregations.set("inside", Json.object("filter", Queries.all(List.of(selection.query(), inside.query()))));
        Aggregates found =
                searcher.aggregate(Searches.count(selection.guarded()).set("aggs", aggregations), context.activity());
        long all = found.answers().at("/all/doc_count").asLong();
        long within = found.answers().at("/inside/doc_count").asLong();
        return GroupSearch.checked(found, guards, selection, context)
                .then(unused -> new Outcome.Confirmed<>(new Counts(within, all - within)));
    }

    private Outcome<Rows> find(Counts rows, Searcher searcher, FetchContext context) {
        Map<Integer, FrequentValues.Field> fields = new HashMap<>();
        long documents = rows.inside() + rows.outside();
        if (documents > 0) {
            fields.putAll(unknown);
            List<Subject> unseen = new ArrayList<>(subjects);
            List<Subject> seen = takeSeen(unseen, hits(selection.query(), searcher, context));
            // Where a hidden value looks like none, no search can show that a field is empty.
            List<Subject> doubted = unseen.stream()
                    .filter(subject -> !subject.present().lossy().isEmpty())
                    .toList();
            if (!doubted.isEmpty()
                    && context.trustsRatherThanReads(
                            doubted.stream().map(Subject::path).toList(), documents)) {
                return selection.refuted(IndexGroup.Kind.TRUSTED);
            }
            doubted.forEach(subject -> fields.put(subject.position(), FrequentValues.Field.UNKNOWN));
            unseen.removeAll(Set.copyOf(doubted));
            if (doubted.size() > FIELDS_COUNTED) {
                return new Outcome.Confirmed<>(Rows.of(Collections.singletonList(new Object[1])));
            }
            List<Subject> rare = new ArrayList<>();
            parts(unseen, FIELDS_SOUGHT).forEach(part -> rare.addAll(filledAmong(part, searcher, context)));
            parts(seen, FIELDS_COUNTED).forEach(part -> count(part, Queries.ALL, fields, searcher, context));
            parts(rare, FIELDS_COUNTED).forEach(part -> count(part, anyOf(part), fields, searcher, context));
        }
        return new Outcome.Confirmed<>(
                Rows.of(Collections.singletonList(new Object[] {new FrequentValues(rows, fields)})));
    }

    private static List<List<Subject>> parts(List<Subject> all, int size) {
        List<List<Subject>> parts = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            parts.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return parts;
    }

    private static JsonNode anyOf(List<Subject> fields) {
        return Queries.any(
                fields.stream().map(subject -> subject.present().query()).toList());
    }

    /** At least those of the fields that hold data. Documents that have any of them show which. */
    private List<Subject> filledAmong(List<Subject> fields, Searcher searcher, FetchContext context) {
        List<Subject> unseen = new ArrayList<>(fields);
        List<Subject> filled = new ArrayList<>();
        for (int i = 0; i < MOST_SAMPLES && !unseen.isEmpty(); i++) {
            JsonNode hits = hits(Queries.all(List.of(selection.query(), anyOf(unseen))), searcher, context);
            if (hits.isEmpty()) {
                return filled;
            }
            filled.addAll(takeSeen(unseen, hits));
        }
        return fields;
    }

    private static JsonNode hits(JsonNode query, Searcher searcher, FetchContext context) {
        return searcher.search(sample(query), context.activity()).at("/hits/hits");
    }

    /** Moves the fields that these documents have from the list to the result. */
    private static List<Subject> takeSeen(List<Subject> fields, JsonNode hits) {
        Set<String> paths = new HashSet<>();
        hits.forEach(hit -> addPaths("", hit.path("_source"), paths));
        List<Subject> seen = fields.stream()
                .filter(subject -> paths.contains(subject.path() + "."))
                .toList();
        fields.removeAll(Set.copyOf(seen));
        return seen;
    }

    private static void addPaths(String prefix, JsonNode value, Set<String> paths) {
        paths.add(prefix);
        if (value.isArray()) {
            value.forEach(element -> addPaths(prefix, element, paths));
        }
        value.forEachEntry((key, member) -> addPaths(prefix + key + ".", member, paths));
    }

    /** Counts the terms of some fields, among the documents that {@code narrowing} leaves. */
    private void count(
            List<Subject> part,
            JsonNode narrowing,
            Map<Integer, FrequentValues.Field> fields,
            Searcher searcher,
            FetchContext context) {
        boolean divided = !inside.query().equals(Queries.ALL);
        ObjectNode terms = Json.object();
        ObjectNode aggregations = Json.object();
        Map<Subject, Guards> guards = new HashMap<>();
        for (Subject subject : part) {
            GroupKey key = subject.key();
            if (key == null) {
                continue;
            }
            String name = "f" + subject.position();
            terms.set(
                    name,
                    Json.object(
                            "terms",
                            key.settings().deepCopy().put("size", TERMS).put("shard_size", TERMS_OF_A_SHARD)));
            if (!divided) {
                terms.set("has_" + name, Json.object("filter", subject.present().query()));
            }
            Guards own = new Guards(selection);
            own.needAllValues(Objects.requireNonNull(key.field()));
            guards.put(subject, own);
            if (!own.aggregations().isEmpty()) {
                aggregations.set(name, Json.object("filter", Queries.ALL).set("aggs", own.aggregations()));
            }
        }
        ObjectNode filters =
                Json.object("filters", Json.array().add(inside.query())).put("other_bucket", divided);
        aggregations.set("sides", Json.object("filters", filters).set("aggs", terms));
        JsonNode answers = searcher.aggregate(
                        Searches.count(Queries.all(List.of(selection.query(), narrowing)))
                                .set("aggs", aggregations),
                        context.activity())
                .answers();
        for (Subject subject : part) {
            Guards own = guards.get(subject);
            boolean sure = own != null && own.hold(answers.path("f" + subject.position()));
            fields.put(
                    subject.position(),
                    sure ? read(subject, answers.at("/sides/buckets")) : FrequentValues.Field.UNKNOWN);
        }
    }

    private FrequentValues.Field read(Subject subject, JsonNode sides) {
        Map<Object, Counts> values = new HashMap<>();
        long[] missed = new long[2];
        String name = "f" + subject.position();
        for (int side = 0; side < sides.size(); side++) {
            JsonNode terms = sides.get(side).path(name);
            long least = 0;
            for (JsonNode bucket : terms.path("buckets")) {
                least = bucket.path("doc_count").asLong();
                Object value = Objects.requireNonNull(subject.key())
                        .value(
                                bucket.path("key"),
                                subject.value().type(),
                                selection.group().target());
                values.merge(
                        Objects.requireNonNull(value),
                        side == 0 ? new Counts(least, 0) : new Counts(0, least),
                        Counts::plus);
            }
            boolean whole = terms.path("sum_other_doc_count").asLong() == 0;
            missed[side] = whole
                    ? 0
                    : least + terms.path("doc_count_error_upper_bound").asLong();
        }
        long filled = sides.path(0).path("has_" + name).path("doc_count").asLong();
        return new FrequentValues.Field(new Counts(filled, 0), values, new Counts(missed[0], missed[1]));
    }
}
