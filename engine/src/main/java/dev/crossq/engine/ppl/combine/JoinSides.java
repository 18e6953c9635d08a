package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.ppl.Datasets;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Dataset;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Pipeline;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Both sides of a join, with every field under an alias and no alias on both sides, where that can be helped. */
record JoinSides(Relation left, Relation right, String rightName) {
    static JoinSides of(CombineCommand.Join join, Options options, Relation input, Analysis analysis) {
        Relation left = qualifiedThroughout(input);
        Relation right =
                qualifiedThroughout(Datasets.read(join.right(), input.scope().outer(), analysis));
        Word leftAlias = options.get("left");
        Word rightOption = options.get("right");
        String rightAlias =
                rightOption != null ? rightOption.text() : join.right().alias();
        if (leftAlias != null) {
            if (leftAlias.text().equals(rightAlias)) {
                throw QueryException.invalid(leftAlias.span(), "both sides are named '" + rightAlias + "'");
            }
            left = left.with(left.scope().qualified(leftAlias.text()));
        }
        if (rightAlias != null) {
            left = left.with(left.scope().unqualified(Set.of(rightAlias)));
            right = right.with(right.scope().qualified(rightAlias).unqualified(qualifiers(left.scope())));
        } else if (leftAlias != null) {
            left = left.with(left.scope().unqualified(qualifiers(right.scope())));
        }
        String rightName = rightAlias != null
                ? rightAlias
                : Objects.requireNonNullElse(innerAlias(join.right()), tableName(right.plan()));
        return new JoinSides(left.with(makingRoom(left.scope(), right.scope(), rightName)), right, rightName);
    }

    /** Computed fields, and all of them after a grouping, have no alias until here. */
    private static Relation qualifiedThroughout(Relation rows) {
        List<Set<String>> known = rows.scope().fields().stream()
                .map(Scope.Field::qualifiers)
                .filter(aliases -> !aliases.isEmpty())
                .distinct()
                .toList();
        Scope scope = rows.scope();
        for (String alias : known.isEmpty()
                ? Set.of(tableName(rows.plan()))
                : known.size() == 1 ? known.get(0) : Set.<String>of()) {
            scope = scope.qualified(alias);
        }
        return rows.with(scope);
    }

    /** The {@code t} of {@code [source=logs as t]}. */
    private static @Nullable String innerAlias(Dataset dataset) {
        return dataset.query() instanceof Pipeline pipeline
                        && pipeline.commands().get(0) instanceof SourceCommand.Search search
                ? search.source().alias()
                : null;
    }

    private static String tableName(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            String name = scan.table().name();
            return scan.table().isSearchable() ? name.substring(name.indexOf(':') + 1) : "subsearch";
        }
        return plan.inputs().isEmpty() ? "subsearch" : tableName(plan.inputs().get(0));
    }

    private static Set<String> qualifiers(Scope scope) {
        return scope.fields().stream()
                .flatMap(field -> field.qualifiers().stream())
                .collect(Collectors.toSet());
    }

    /** Numbers the fields that an earlier join named after the same alias. */
    private static Scope makingRoom(Scope left, Scope right, String rightName) {
        Set<String> wanted =
                right.names().stream().map(name -> rightName + "." + name).collect(Collectors.toSet());
        Set<String> names = new HashSet<>(left.names());
        return left.withFields(left.fields().stream()
                .map(field -> !wanted.contains(field.name())
                        ? field
                        : field.named(IntStream.iterate(0, i -> i + 1)
                                .mapToObj(i -> field.name() + i)
                                .filter(name -> !names.contains(name))
                                .findFirst()
                                .orElseThrow()))
                .toList());
    }

    /** The names that both sides show, in the order of the left. */
    Set<String> commonNames() {
        Set<String> common = new LinkedHashSet<>(left.scope().names());
        common.retainAll(new HashSet<>(right.scope().names()));
        return common;
    }
}
