package dev.crossq.engine.ppl.pivot;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Aggregation;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.SetOperations;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Arguments;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Deferred;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Probe;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.SortKey;
import dev.crossq.engine.plan.WindowSpec;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a chart's leading series, labels them with text, and gathers the rest into one. */
final class Series {
    private static final Pattern LIMIT = Pattern.compile("(?i)(top|bottom)?\\s*(\\d{1,9})");
    private static final Routine RANK = Routine.sql("dense_rank", "dense_rank()");

    private final Analysis analysis;
    private final long limit;
    private final boolean fromTop;
    private final boolean keepsOther;
    private final boolean keepsNull;
    private final Expr otherLabel;
    private final Expr nullLabel;

    Series(Options options, Analysis analysis) {
        Word given = options.get("limit");
        Matcher limit = LIMIT.matcher(options.text("limit", "10"));
        if (!limit.matches()) {
            throw QueryException.invalid(
                    given == null ? null : given.span(),
                    "limit must be a whole number of 0 or more",
                    "write limit=5, limit=top5 or limit=bottom5");
        }
        this.analysis = analysis;
        this.limit = Long.parseLong(limit.group(2));
        this.fromTop = !"bottom".equalsIgnoreCase(limit.group(1));
        this.keepsOther = options.flag("useother", true);
        this.keepsNull = options.flag("usenull", true);
        this.otherLabel = Exprs.literal(options.text("otherstr", "OTHER"));
        this.nullLabel = Exprs.literal(options.text("nullstr", "NULL"));
    }

    /** Names for the fields of a chart's cells: the row, any series, and the values. */
    static List<String> names(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> i == 0 ? "row" : i == 1 ? "series" : "value" + i)
                .toList();
    }

    boolean keepsNull() {
        return keepsNull;
    }

    /**
     * Applies the options to a chart's cells.
     *
     * @param mergers for each value, the aggregate that joins cells, if all have one
     * @param aggregateAgain otherwise gives each row and its values over the series with these keys
     */
    Relation limit(Relation all, @Nullable List<String> mergers, Function<List<Object>, Relation> aggregateAgain) {
        if (limit == 0) {
            return labelled(all, label(all));
        }
        Relation cells = keepsOther && mergers == null ? analysis.materialize(all) : all;
        Column rank = Column.of("rank", Scalar.LONG);
        Relation ranked = ranked(cells, rank);
        Expr leads = Exprs.or(
                new Expr.IsNull(field(cells, 1)),
                new Expr.Compare(Comparison.LESS_OR_EQUAL, rank.ref(), Exprs.literal(limit)));
        Relation leading = labelled(ranked.filter(leads), label(cells));
        if (!keepsOther) {
            return leading;
        } else if (mergers != null) {
            Aggregation merged = new Aggregation(analysis, cells.scope());
            List<Expr> values = new ArrayList<>(List.of(
                    merged.groupBy("row", field(cells, 0)).ref(),
                    merged.groupBy("series", Exprs.ifElse(leads, label(cells), otherLabel))
                            .ref()));
            mergers.forEach(merger -> values.add(merged.analyzer().call(merger, field(cells, values.size()))));
            return ranked.with(merged.plan(ranked.plan())).select(names(values.size()), values);
        }
        Relation trailing = ranked.filter(Exprs.not(leads))
                .select(List.of("series"), List.of(field(cells, 1)))
                .distinct();
        Probe probe = analysis.probe(
                "the series that make up the rest",
                trailing.plan(),
                trailing.scope().columns(),
                all.plan());
        List<Column> columns =
                leading.scope().columns().stream().map(Column::fresh).toList();
        Plan rest = Deferred.plan(probe, columns, null, answer -> {
            List<Object> keys = answer.toList().stream()
                    .map(row -> new Arguments(row).get(0))
                    .toList();
            if (keys.isEmpty()) {
                return new Plan.Values(columns, List.of());
            }
            Relation other = aggregateAgain.apply(keys);
            List<Expr> values = new ArrayList<>(
                    other.scope().columns().stream().map(Column::ref).toList());
            values.add(1, otherLabel);
            return new Plan.Project(
                    other.plan(),
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> new Assignment(
                                    columns.get(i),
                                    Exprs.widen(values.get(i), columns.get(i).type())))
                            .toList(),
                    false);
        });
        return SetOperations.byPosition(
                Plan.SetKind.UNION_ALL,
                List.of(leading, new Relation(rest, leading.scope().withColumns(columns))),
                analysis.typing());
    }

    /** Ranks the series by the sum of their first values, or by the greatest if they are not numbers. Ties go by key. */
    private Relation ranked(Relation cells, Column rank) {
        Expr key = field(cells, 1);
        Expr value = field(cells, 2);
        AggregateCall total = value.type().isNumeric()
                ? AggregateCall.of("total", Routines.sumType(value.type()), Routines.sum(value.type()), value)
                : AggregateCall.of("total", value.type(), Routines.MAX, value);
        List<SortKey> order = List.of(
                SortKey.of(new Expr.IsNull(key), false),
                new SortKey(total.column().ref(), fromTop, false),
                SortKey.of(key, false));
        Plan totalled = new Plan.Window(cells.plan(), WindowSpec.partitionedBy(List.of(key)), List.of(total));
        return cells.with(new Plan.Window(
                totalled,
                new WindowSpec(List.of(), order, null),
                List.of(new AggregateCall(rank, RANK, List.of(), false, Exprs.TRUE))));
    }

    private Expr label(Relation cells) {
        return Exprs.coalesce(analysis.typing().coerce(field(cells, 1), Scalar.KEYWORD), nullLabel);
    }

    private static Relation labelled(Relation cells, Expr label) {
        return cells.set("series", label);
    }

    private static Expr field(Relation cells, int position) {
        return cells.scope().columns().get(position).ref();
    }
}
