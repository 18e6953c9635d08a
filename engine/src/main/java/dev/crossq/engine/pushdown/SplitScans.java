package dev.crossq.engine.pushdown;

import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexSchema;
import dev.crossq.ccs.search.Target;
import dev.crossq.engine.optimize.Unions;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.pushdown.filter.IndexGroup;
import dev.crossq.engine.source.ClusterTable;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
    private final Predicate<Column> exact;

    /**
     * Makes a splitter.
     *
     * @param evaluate turns constant expressions into literals
     * @param exact tells the columns that a group must map alike; see {@link #examined}
     */
    public SplitScans(UnaryOperator<List<Expr>> evaluate, boolean trustsIndex, Predicate<Column> exact) {
        this.exact = exact;
        this.evaluate = evaluate;
        this.given = trustsIndex ? Set.of(new IndexGroup.Fact(IndexGroup.Kind.TRUSTED, null)) : Set.of();
    }

    /** The columns that a plan computes on. Of the others it only passes the values on, so no cluster is asked about them. */
    public static Set<Column> examined(Plan plan) {
        Set<Column> columns = new HashSet<>();
        for (Plan node : Plans.nodes(plan)) {
            columns.addAll(Exprs.columns(node.expressions()));
            if (node instanceof Plan.SetOperation operation) {
                operation.branches().forEach(branch -> columns.addAll(branch.columns()));
            }
        }
        return columns;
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
        List<Plan> branches = new ArrayList<>();
        for (LikeIndices group : LikeIndices.group(indices, columns, exact)) {
            for (Target target : table.source().targets(group.indices())) {
                branches.add(branch(
                        table,
                        new IndexGroup(target, group.fields(), List.of(), given),
                        group.indices().get(0),
                        columns));
            }
        }
        return Unions.of(branches, columns);
    }

    private static Plan branch(ClusterTable table, IndexGroup group, IndexSchema anyIndex, List<Column> columns) {
        List<Column> scanned = new ArrayList<>();
        List<Assignment> computed = new ArrayList<>();
        for (Column column : columns) {
            Attribute attribute = column.attribute();
            FieldMapping mapping =
                    attribute instanceof Attribute.Field field ? group.fields().get(field.path()) : null;
            if (attribute instanceof Attribute.IsMapped mapped) {
                computed.add(new Assignment(column, Exprs.literal(anyIndex.maps(mapped.path()))));
            } else if (attribute instanceof Attribute.IsMappedAs mapped) {
                computed.add(new Assignment(column, Exprs.literal(mapped.holdsFor(anyIndex))));
            } else if (attribute == Attribute.Metadata.CLUSTER) {
                computed.add(new Assignment(column, Exprs.literal(anyIndex.cluster())));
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
