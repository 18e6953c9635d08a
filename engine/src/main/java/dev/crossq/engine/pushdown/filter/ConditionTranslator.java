package dev.crossq.engine.pushdown.filter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Queries;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.IndexedValues;
import dev.crossq.ccs.schema.Storage;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Linear;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.type.Scalar;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates conditions to query DSL, keeping three-valued logic by asking for "true" and for "false" separately. */
public final class ConditionTranslator {
    /** Clusters refuse queries nested about 20 deep. */
    private static final int DEEPEST = 8;

    private final IndexGroup group;
    private final Set<Column> own;
    private final boolean pushdown;
    private final boolean readsDocuments;

    /** Without {@code pushdown}, only what no one but the cluster can answer is translated. */
    public ConditionTranslator(IndexGroup group, Collection<Column> own, boolean pushdown, boolean readsDocuments) {
        this.readsDocuments = readsDocuments;
        this.group = group;
        this.own = new HashSet<>(own);
        this.pushdown = pushdown;
    }

    public Clause translate(Expr condition) {
        return translate(condition, true, 0);
    }

    private Clause translate(Expr condition, boolean truth, int depth) {
        if (condition instanceof Expr.Not not) {
            return translate(not.operand(), !truth, depth);
        } else if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            return depth > DEEPEST
                    ? Clause.unsupported("it is nested too deeply for the cluster")
                    : Clause.combine(
                            condition.operands().stream()
                                    .map(term -> translate(term, truth, depth + 1))
                                    .toList(),
                            (condition instanceof Expr.And) == truth);
        } else if (condition instanceof Expr.Literal literal && !(literal.value() instanceof List<?>)) {
            return Clause.exact(Boolean.valueOf(truth).equals(literal.value()) ? Queries.ALL : Queries.NONE);
        } else if (!own.containsAll(Exprs.columns(condition))) {
            return Clause.unsupported("it uses the outer query");
        } else if (condition instanceof Expr.Ref ref && ref.column().attribute() instanceof Attribute.Matches matches) {
            return new Clause(truth ? matches.query() : Queries.not(matches.query()), null, Set.of(), 1, truth);
        } else if (!pushdown) {
            return Clause.unsupported("pushdown is off");
        } else if (condition instanceof Expr.Call call && call.routine().equals(Routines.EQUAL_IF_NORMALIZED)) {
            Expr equality = call.arguments().get(0);
            IndexedField field = equality instanceof Expr.In in ? group.field(in.value()) : null;
            return field != null && call.arguments().get(1) instanceof Expr.Ref
                    ? onField(equality, field, candidates(equality), truth, true)
                    : translate(equality, truth, depth);
        }
        Expr subject = condition instanceof Expr.Ref || condition.operands().isEmpty()
                ? condition
                : condition.operands().get(0);
        List<Object> candidates = candidates(condition);
        if (candidates != null
                && subject instanceof Expr.Ref ref
                && ref.column().attribute() == Attribute.Metadata.ID
                && !candidates.contains("")) {
            ArrayNode ids = Json.array();
            candidates.forEach(id -> ids.add((String) id));
            JsonNode query = candidates.isEmpty() ? Queries.NONE : Json.object("ids", Json.object("values", ids));
            return Clause.exact(truth ? query : Queries.not(query));
        }
        IndexedField field = group.field(subject);
        Linear linear = field == null && condition instanceof Expr.Compare ? Linear.of(subject) : null;
        if (linear != null
                && condition instanceof Expr.Compare compare
                && !(subject instanceof Expr.Ref)
                && constant(compare.right()) instanceof Number bound) {
            return translate(implied(linear, compare.comparison(), truth, bound.doubleValue()), true, depth + 1)
                    .doubted("the cluster can only narrow down arithmetic");
        }
        Clause byWords = field == null && truth ? byWords(condition, subject, candidates) : null;
        if (byWords != null) {
            return byWords;
        } else if (field == null
                || !field.indexed().searchable()
                || !(field.type() instanceof Scalar)
                || field.type() == Scalar.BINARY) {
            return Clause.unsupported(
                    Exprs.hasSubquery(condition)
                            ? "it has a subquery"
                            : subject instanceof Expr.Ref ref
                                    ? "the index does not hold whole values of "
                                            + ref.column().name()
                                    : "the cluster cannot compute it");
        }
        return field.indexed().form() == IndexedValues.Form.TRIGRAMS && !seeksSomeText(condition, candidates)
                ? Clause.unsupported("the cluster can only look for text in a wildcard field")
                : onField(condition, field, candidates, truth, false);
    }

    /** Null unless it is an equality or a LIKE on text whose words narrow it down. */
    private @Nullable Clause byWords(Expr condition, Expr subject, @Nullable List<Object> candidates) {
        FieldMapping text = group.mapping(subject);
        if (text == null || !text.parameters().has(Storage.STANDARD_WORDS)) {
            return null;
        }
        WordFilters words = new WordFilters(text, group.knows(IndexGroup.Kind.REFUSES_EXPENSIVE_QUERIES));
        String pattern = likePattern(condition);
        return candidates != null ? words.anyOf(candidates) : pattern != null ? words.like(pattern) : null;
    }

    private static @Nullable String likePattern(Expr condition) {
        return condition instanceof Expr.Call call
                        && (call.routine().equals(Routines.LIKE)
                                || call.routine().equals(Routines.LIKE_WITH_CASE))
                        && constant(call.arguments().get(1)) instanceof String pattern
                ? pattern
                : null;
    }

    /** Whether it is an equality or a LIKE that the empty text does not meet. */
    private static boolean seeksSomeText(Expr condition, @Nullable List<Object> candidates) {
        if (candidates != null) {
            return !candidates.contains("");
        }
        String pattern = likePattern(condition);
        return pattern != null && !pattern.matches("%*");
    }

    /** A range of the bare field outside which a comparison of arithmetic on it cannot have this truth value. */
    private static Expr implied(Linear linear, Comparison comparison, boolean truth, double bound) {
        return switch (comparison) {
            case EQUAL, SAME ->
                truth ? Exprs.and(linear.implied(true, bound), linear.implied(false, bound)) : Exprs.TRUE;
            case GREATER, GREATER_OR_EQUAL -> linear.implied(truth, bound);
            case LESS, LESS_OR_EQUAL -> linear.implied(!truth, bound);
        };
    }

    /** The constants of an equality test, or null if it is none. */
    private static @Nullable List<Object> candidates(Expr condition) {
        if (condition instanceof Expr.Compare compare && compare.comparison() == Comparison.EQUAL) {
            Object value = constant(compare.right());
            return value == null ? null : List.of(value);
        }
        return condition instanceof Expr.In in ? in.candidates() : condition instanceof Expr.Ref ? List.of(true) : null;
    }

    private static @Nullable Object constant(Expr expr) {
        return Exprs.valueOf(expr) instanceof List<?> ? null : Exprs.valueOf(expr);
    }

    /** With {@code normalizes}, the condition is meant to see its constants as the field's normalizer gives them. */
    private Clause onField(
            Expr condition, IndexedField field, @Nullable List<Object> candidates, boolean truth, boolean normalizes) {

        if (condition instanceof Expr.IsNull) {
            return new Clause(
                    truth ? Queries.not(field.exists()) : field.exists(),
                    null,
                    Suspects.ofPresence(field, group),
                    1,
                    false);
        }
        JsonNode matches = field.indexed().queryValues() == IndexedValues.QueryValues.ROUNDED
                ? null
                : matches(condition, field, candidates);
        if (matches == null) {
            return Clause.unsupported("the cluster cannot compute it exactly");
        }
        Set<Suspects> lossy = new LinkedHashSet<>(
                candidates == null ? Suspects.ofValues(field, group) : Suspects.ofCandidates(field, candidates, group));
        if (!truth) {
            lossy.addAll(Suspects.ofPresence(field, group));
        }
        int size = Math.max(1, matches.path("bool").path("should").size());
        if (!normalizes
                && mayBeNormalized(
                        field,
                        candidates != null
                                ? candidates
                                : List.of(String.valueOf(
                                        constant(condition.operands().get(1)))),
                        condition)) {
            String doubt = "the cluster may normalize the value compared with " + field.path();
            return truth && candidates != null
                    ? new Clause(field.anyValue(matches), doubt, lossy, size, false)
                    : Clause.unsupported(doubt);
        }
        JsonNode query = truth
                ? field.anyValue(matches)
                : Queries.all(List.of(field.exists(), Queries.not(field.anyValue(matches))));
        // A hidden element of an array can make a negation false of a document that no guard suspects.
        String doubt = readsDocuments && !truth
                ? lossy.stream()
                        .filter(Suspects::inArrays)
                        .map(Suspects::doubt)
                        .findFirst()
                        .orElse(null)
                : null;
        return new Clause(query, doubt, lossy, size + (truth ? 0 : 1), false);
    }

    private static boolean mayBeNormalized(IndexedField field, List<Object> values, Expr condition) {
        boolean ignoresCase =
                condition instanceof Expr.Call call && call.routine().equals(Routines.LIKE);
        return switch (field.indexed().queryValues()) {
            case UNCHANGED, ROUNDED -> false;
            case NORMALIZED -> true;
            case MAYBE_NORMALIZED ->
                !values.stream()
                        .allMatch(value -> IndexedValues.suitsUsualNormalizers(
                                ignoresCase ? value.toString().toLowerCase(Locale.ROOT) : value.toString()));
        };
    }

    /** The query that one value must match, or null. */
    private @Nullable JsonNode matches(Expr condition, IndexedField field, @Nullable List<Object> candidates) {
        ValueQueries queries = new ValueQueries(field, group);
        if (candidates != null) {
            return queries.anyOf(candidates);
        }
        List<Expr> operands = condition.operands();
        Object first = operands.size() < 2 ? null : constant(operands.get(1));
        Object last = operands.size() < 2 ? null : constant(operands.get(operands.size() - 1));
        if (first == null
                || last == null
                || (field.type().isString() && group.knows(IndexGroup.Kind.REFUSES_EXPENSIVE_QUERIES))) {
            return null;
        } else if (condition instanceof Expr.Compare compare) {
            return compare.comparison() == Comparison.SAME ? null : queries.range(compare.comparison(), first);
        } else if (condition instanceof Expr.Call call && call.routine().equals(Routines.IN_RANGE)) {
            return queries.between(first, last);
        } else if (condition instanceof Expr.Call call
                && (call.routine().equals(Routines.LIKE) || call.routine().equals(Routines.LIKE_WITH_CASE))) {
            return LikePatterns.query(
                    field.name(), (String) first, call.routine().equals(Routines.LIKE), group);
        }
        return null;
    }
}
