package dev.crossq.engine.ppl.profile;

import dev.crossq.ccs.Queries;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.FrequentValues;
import dev.crossq.engine.plan.FrequentValues.Counts;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.ppl.profile.Leaves.Leaf;
import dev.crossq.engine.type.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows that hold each value of each field, inside a condition and outside it. The clusters are asked for their
 * {@link FrequentValues} first. That settles the empty fields and those with few values, and the others are then grouped
 * one by one or read together.
 */
final class ValueCounts {
    /** Up to so many documents, one pass over them is quicker than paging through the groups of several fields. */
    private static final long MOST_DOCUMENTS_READ = 2_000_000;

    /** A longer list of fields is read as the objects that hold them. */
    private static final int MOST_FIELDS_READ = 50;

    private static final List<String> NAMES = List.of("field", "value", "inside", "outside");

    private final Relation input;
    private final List<Leaf> leaves;
    private final Expr condition;
    private final boolean allValues;
    private final Analysis analysis;

    /** With no condition all rows are inside, and all values are given. With one, those under {@link FrequentValues#LEAST_SHARE} on both sides may not be. */
    ValueCounts(Relation input, List<Leaf> leaves, @Nullable Expr condition, Analysis analysis) {
        this.input = input;
        this.leaves = leaves;
        this.condition = condition == null ? Exprs.TRUE : Exprs.ifElse(condition, Exprs.TRUE, Exprs.FALSE);
        this.allValues = condition == null;
        this.analysis = analysis;
    }

    /**
     * With no value it counts the rows that have the field, and with no field all rows. Where there is no condition and some of a
     * field's values are left out, {@code outside} has no other use, and holds an estimate of how many distinct ones there are.
     */
    static @Nullable Object[] row(@Nullable String field, @Nullable String value, long inside, long outside) {
        return new Object[] {field, value, inside, outside};
    }

    private static List<Column> newColumns() {
        return List.of(
                Column.of("field", Scalar.KEYWORD),
                Column.of("value", Scalar.KEYWORD),
                Column.of("inside", Scalar.LONG),
                Column.of("outside", Scalar.LONG));
    }

    /** The fields of a {@link #row}, and then the numbers of all rows, as {@code all inside} and {@code all outside}. */
    Relation relation() {
        Relation parts = isCountedByClusters() ? askedUnlessEmpty() : read(leaves, true);
        List<Column> given = parts.scope().columns();
        Aggregation merged = new Aggregation(analysis, parts.scope());
        List<Column> columns = new ArrayList<>(List.of(
                merged.groupBy("field", given.get(0).ref()),
                merged.groupBy("value", given.get(1).ref())));
        List<AggregateCall> totals = new ArrayList<>();
        for (Column count : given.subList(2, 4)) {
            Column sum = merged.add(AggregateCall.of(count.name(), Scalar.LONG, Routines.SUM, count.ref()));
            columns.add(sum);
            totals.add(AggregateCall.of("all " + count.name(), Scalar.LONG, Routines.MAX, sum.ref()));
        }
        totals.forEach(total -> columns.add(total.column()));
        return new Relation(
                new Plan.Window(merged.plan(parts.plan()), WindowSpec.partitionedBy(List.of()), totals),
                Scope.of(columns, input.scope().outer()));
    }

    /** Whether the rows are just documents, which are the same each time they are asked for. */
    private boolean isCountedByClusters() {
        return analysis.options().pushdown()
                && Exprs.isPure(condition)
                && Plans.isRepeatable(input.plan())
                && Plans.nodes(input.plan()).stream()
                        .allMatch(node -> node instanceof Plan.Scan scan
                                ? scan.table().isSearchable()
                                : node instanceof Plan.Filter
                                        || node instanceof Plan.Project
                                        || node instanceof Plan.Sort);
    }

    private Relation later(Probe probe, Function<Rows, List<Relation>> parts) {
        List<Column> columns = newColumns();
        Plan plan = Deferred.plan(
                probe,
                columns,
                null,
                answer -> new Plan.SetOperation(
                        Plan.SetKind.UNION_ALL,
                        parts.apply(answer).stream()
                                .map(part -> new Plan.Branch(
                                        part.plan(), part.scope().columns()))
                                .toList(),
                        columns));
        return new Relation(plan, Scope.of(columns, null));
    }

    /** Counting the rows first also has the statement take one snapshot of the source, and not one for each mapping in it. */
    private Relation askedUnlessEmpty() {
        Plan.Aggregate count =
                new Plan.Aggregate(input.plan(), List.of(), List.of(AggregateCall.countRows("rows")), false);
        return later(
                analysis.probe("the number of rows", count, count.defined(), input.plan()),
                answer -> List.of(
                        Objects.equals(answer.toList().get(0)[0], 0L)
                                ? Relation.values(newColumns(), Collections.singletonList(row(null, null, 0, 0)), null)
                                : asked()));
    }

    private Relation asked() {
        Plan.Aggregate question = FrequentValues.of(
                input.plan(), condition, leaves.stream().map(Leaf::value).toList());
        return later(analysis.probe("the frequent values", question, question.defined(), input.plan()), answer -> {
            List<@Nullable Object[]> parts = answer.toList();
            return parts.stream().anyMatch(part -> part[0] == null)
                    ? List.of(read(leaves, true))
                    : completed(parts.stream()
                            .map(part -> (FrequentValues) Objects.requireNonNull(part[0]))
                            .toList());
        });
    }

    /** The counts that the findings settle, and plans for the others. */
    private List<Relation> completed(List<FrequentValues> parts) {
        Counts all = parts.stream().map(FrequentValues::rows).reduce(Counts.NONE, Counts::plus);
        List<@Nullable Object[]> settled = new ArrayList<>();
        settled.add(row(null, null, all.inside(), all.outside()));
        List<Relation> plans = new ArrayList<>();
        List<Leaf> unread = new ArrayList<>();
        boolean estimates = allValues && analysis.options().approximate();
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            FrequentValues.Field field = FrequentValues.merged(parts, i);
            Map<Object, Counts> values = field.values();
            @Nullable Object[] filled = row(leaf.name(), null, field.filled().inside(), 0);
            if (values == null && estimates && leaf.isFullText()) {
                plans.add(estimated(leaf));
            } else if (values == null) {
                unread.add(leaf);
            } else if (field.missed().equals(Counts.NONE)) {
                settled.add(filled);
                settled.addAll(rows(leaf, values));
            } else if (estimates) {
                plans.add(estimated(leaf));
                settled.addAll(rows(leaf, values));
            } else if (!allValues && !isFrequent(field.missed(), all)) {
                List<Object> candidates = values.entrySet().stream()
                        .filter(value -> isFrequent(value.getValue().plus(field.missed()), all))
                        .map(Map.Entry::getKey)
                        .toList();
                if (!candidates.isEmpty()) {
                    plans.add(grouped(leaf, candidates));
                }
            } else if (all.inside() + all.outside() > MOST_DOCUMENTS_READ) {
                settled.add(filled);
                plans.add(grouped(leaf, null));
            } else {
                unread.add(leaf);
            }
        }
        if (unread.size() > MOST_FIELDS_READ) {
            return List.of(read(leaves, true));
        } else if (!unread.isEmpty()) {
            plans.add(read(unread, false));
        }
        plans.add(Relation.values(newColumns(), settled, null));
        return plans;
    }

    private List<@Nullable Object[]> rows(Leaf leaf, Map<Object, Counts> values) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        values.forEach((value, counts) -> {
            String text = Tally.text(value, leaf.type(), analysis.typing().conversions());
            rows.add(row(leaf.name(), text, counts.inside(), counts.outside()));
        });
        return rows;
    }

    private static boolean isFrequent(Counts counts, Counts all) {
        return (counts.inside() > 0 && (double) counts.inside() / all.inside() >= FrequentValues.LEAST_SHARE)
                || (counts.outside() > 0 && (double) counts.outside() / all.outside() >= FrequentValues.LEAST_SHARE);
    }

    /** The counts of these values of one field, or of all. */
    private Relation grouped(Leaf leaf, @Nullable List<Object> values) {
        Aggregation groups = new Aggregation(analysis, input.scope());
        Expr value = groups.groupBy("value", Typing.spread(leaf.value())).ref();
        Expr side = groups.groupBy("inside", condition).ref();
        Expr count = groups.add(AggregateCall.countRows("rows")).ref();
        Expr none = Exprs.literal(0);
        // An array brings its other values along, and those are counted only in the rows that pass.
        Function<Expr, Expr> wanted = key -> values == null ? Exprs.notNull(key) : new Expr.In(key, values);
        return input.with(groups.plan(input.filter(wanted.apply(leaf.value())).plan()))
                .filter(wanted.apply(value))
                .select(
                        NAMES,
                        List.of(
                                Exprs.literal(leaf.name()),
                                analysis.typing().coerce(value, Scalar.KEYWORD),
                                Exprs.ifElse(side, count, none),
                                Exprs.ifElse(side, none, count)));
    }

    /** The row for a whole field. Of full text, the clusters know only whether it has words. */
    private Relation estimated(Leaf leaf) {
        Aggregation all = new Aggregation(analysis, input.scope());
        Column.Origin origin =
                leaf.isFullText() ? ((Expr.Ref) leaf.value()).column().origin() : null;
        Expr present = origin == null
                ? Exprs.notNull(leaf.value())
                : analysis.column(
                                origin.table(),
                                new Attribute.Matches(Queries.exists(((Attribute.Field) origin.attribute()).path())),
                                "exists",
                                Scalar.BOOLEAN)
                        .ref();
        Expr filled = all.add(AggregateCall.countRows("rows").where(present)).ref();
        Expr distinct = leaf.isFullText()
                ? Exprs.literal(0)
                : all.add(AggregateCall.of("distinct", Scalar.LONG, Routines.ESTIMATED_DISTINCT, leaf.value()))
                        .ref();
        return input.with(all.plan(input.plan()))
                .select(NAMES, List.of(Exprs.literal(leaf.name()), Exprs.nullOf(Scalar.KEYWORD), filled, distinct));
    }

    /** Counts in one pass over the rows. */
    private Relation read(List<Leaf> fields, boolean countsRows) {
        Map<String, Expr> values = new LinkedHashMap<>();
        for (Leaf leaf : fields) {
            // A member that is a column of its own is cheap to read alone, unless there are many.
            boolean alone = fields.size() <= MOST_FIELDS_READ && leaf.value() instanceof Expr.Ref;
            values.put(
                    alone ? leaf.name() : leaf.root().name(),
                    alone ? leaf.value() : leaf.root().ref());
        }
        List<String> names = List.copyOf(values.keySet());
        Relation rows = input.select(
                Stream.concat(names.stream(), Stream.of("inside")).toList(),
                Stream.concat(values.values().stream(), Stream.of(condition)).toList());
        return later(
                analysis.probe(
                        "the values of the fields", rows.plan(), rows.scope().columns()),
                answer -> {
                    List<Column> columns = newColumns();
                    Tally tally = new Tally(
                            answer, names, fields, countsRows, analysis.typing().conversions());
                    return List.of(new Relation(analysis.store(columns, tally), Scope.of(columns, null)));
                });
    }
}
