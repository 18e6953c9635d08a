package dev.crossq.engine.pushdown;

import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.source.ClusterTable;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns each scan of indices into a union of groups that map the used fields alike. What differs between groups, such
 * as a field's type or whether it is mapped at all, becomes a cast or a constant above each.
 */
public final class SplitScans {
    private final UnaryOperator<List<Expr>> evaluate;
    private final Set<IndexGroup.Fact> given;

    /** {@code evaluate} turns constant expressions into literals. */
    public SplitScans(UnaryOperator<List<Expr>> evaluate, boolean trustsIndex) {
        this.evaluate = evaluate;
        this.given = trustsIndex ? Set.of(new IndexGroup.Fact(IndexGroup.Kind.TRUSTED, null)) : Set.of();
    }

    public Plan split(Plan node) {
        if (node instanceof Plan.Scan scan && scan.table() instanceof ClusterTable table) {
            return union(table, table.source().indices(), scan.columns());
        } else if (node instanceof Plan.Filter filter
                && filter.input() instanceof Plan.Scan scan
                && scan.table() instanceof ClusterTable table) {
            Map<Boolean, List<Expr>> terms = Exprs.conjuncts(filter.condition()).stream()
                    .collect(Collectors.partitioningBy(term -> choosesIndices(term, scan)));
            Plan groups = union(
                    table,
                    passing(table.source().indices(), Exprs.and(terms.getOrDefault(true, List.of()))),
                    scan.columns());
            return Plans.mapSubqueries(
                    Plan.Filter.of(groups, Exprs.and(terms.getOrDefault(false, List.of()))),
                    subquery -> subquery.withPlan(split(subquery.plan())));
        }
        return Plans.mapChildren(node, this::split);
    }

    private static boolean choosesIndices(Expr term, Plan.Scan scan) {
        Set<Column> used = Exprs.columns(term);
        return !used.isEmpty()
                && Exprs.isPure(term)
                && used.stream()
                        .allMatch(column -> scan.columns().contains(column)
                                && (column.attribute() == Attribute.Metadata.INDEX
                                        || column.attribute() == Attribute.Metadata.CLUSTER));
    }

    private List<IndexSchema> passing(List<IndexSchema> indices, Expr condition) {
        List<Expr> verdicts = evaluate.apply(indices.stream()
                .map(index -> Exprs.replace(
                        condition,
                        part -> part instanceof Expr.Ref ref
                                ? Exprs.literal(
                                        ref.column().attribute() == Attribute.Metadata.INDEX
                                                ? index.name()
                                                : index.cluster())
                                : null))
                .toList());
        return IntStream.range(0, indices.size())
                .filter(i -> verdicts.get(i).equals(Exprs.TRUE))
                .mapToObj(indices::get)
                .toList();
    }

    private Plan union(ClusterTable table, List<IndexSchema> indices, List<Column> columns) {
        boolean byCluster = columns.stream().anyMatch(column -> column.attribute() == Attribute.Metadata.CLUSTER);
        IdentityHashMap<Object, List<Optional<Object>>> shapes = new IdentityHashMap<>();
        Map<List<Object>, List<IndexSchema>> groups = new LinkedHashMap<>();
        Map<List<Optional<Object>>, Integer> numbers = new HashMap<>();
        for (IndexSchema index : indices) {
            List<Optional<Object>> shape = shapes.computeIfAbsent(
                    index.fields(),
                    unused ->
                            columns.stream().map(column -> shape(column, index)).toList());
            groups.computeIfAbsent(
                            List.of(
                                    numbers.computeIfAbsent(shape, unused -> numbers.size()),
                                    byCluster ? index.cluster() : ""),
                            unused -> new ArrayList<>())
                    .add(index);
        }
        List<Plan> branches = new ArrayList<>();
        for (List<IndexSchema> group : groups.values()) {
            table.source()
                    .targets(group)
                    .forEach(target -> branches.add(
                            branch(table, new IndexGroup(target, group.get(0), List.of(), given), columns)));
        }
        return Unions.of(branches, columns);
    }

    /** What must be the same of a column throughout a group. */
    private static Optional<Object> shape(Column column, IndexSchema index) {
        if (column.attribute() instanceof Attribute.IsMapped mapped) {
            return Optional.of(index.maps(mapped.path()));
        } else if (column.attribute() instanceof Attribute.IsMappedAs mapped) {
            return Optional.of(mapped.holdsFor(index));
        }
        return Optional.ofNullable(
                column.attribute() instanceof Attribute.Field field ? index.field(field.path()) : null);
    }

    private static Plan branch(ClusterTable table, IndexGroup group, List<Column> columns) {
        List<Column> scanned = new ArrayList<>();
        List<Assignment> computed = new ArrayList<>();
        for (Column column : columns) {
            Attribute attribute = column.attribute();
            FieldMapping mapping =
                    attribute instanceof Attribute.Field field ? group.schema().field(field.path()) : null;
            if (attribute instanceof Attribute.IsMapped mapped) {
                computed.add(new Assignment(column, Exprs.literal(group.schema().maps(mapped.path()))));
            } else if (attribute instanceof Attribute.IsMappedAs mapped) {
                computed.add(new Assignment(column, Exprs.literal(mapped.holdsFor(group.schema()))));
            } else if (attribute == Attribute.Metadata.CLUSTER) {
                computed.add(new Assignment(column, Exprs.literal(group.schema().cluster())));
            } else if (attribute instanceof Attribute.Field && mapping == null) {
                computed.add(new Assignment(column, Exprs.nullOf(column.type())));
            } else if (attribute != null
                    && mapping != null
                    && !Types.sameValues(ClusterTable.typeOf(mapping), column.type())) {
                Column stored = Column.of(column.name(), ClusterTable.typeOf(mapping), table, attribute);
                scanned.add(stored);
                computed.add(new Assignment(column, Exprs.widenAsWritten(stored.ref(), column.type())));
            } else {
                scanned.add(column);
            }
        }
        return Plan.Project.adding(new Plan.Scan(group, scanned), computed);
    }
}
