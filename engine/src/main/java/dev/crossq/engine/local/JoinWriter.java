package dev.crossq.engine.local;

import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a join so that its time follows the rows in and out. DuckDB hashes equal keys, and then tries every pair that
 * shares them; with an OR it tries every pair. So an OR becomes a join for each operand, a key with many rows is sorted
 * together with the inequalities beside it, and a row that needs only some match looks at the nearest.
 */
final class JoinWriter {
    /** Up to this many right rows with one key are tried one by one. */
    private static final int MOST_ROWS_TRIED = 100;

    private final PlanWriter plans;
    private final Plan.Join join;
    private final SqlRelation left;
    private final SqlRelation right;
    private final Set<Column> multi;
    private final ExprWriter expressions;
    private final JoinTerms terms;
    private final boolean rewritable;
    private final String leftId;
    private final String rightId;

    /** Tables of the sides' rows with their ids, once they are needed. */
    private String leftRows = "";

    private String rightRows = "";

    JoinWriter(PlanWriter plans, Plan.Join join, SqlRelation left, SqlRelation right) {
        this.plans = plans;
        this.join = join;
        this.left = left;
        this.right = right;
        this.multi = new HashSet<>(left.multi());
        multi.addAll(right.multi());
        this.expressions = new ExprWriter(plans, multi, true);
        this.terms = new JoinTerms(join.condition(), Set.copyOf(join.right().outputs()), multi);
        this.rewritable =
                Exprs.isPure(join.condition()) && Plans.outerColumns(join).isEmpty();
        this.leftId = plans.newName("i");
        this.rightId = plans.newName("i");
    }

    /** For an inner join under a filter, as in {@code FROM a, b WHERE …}: takes in the filter's terms if that is faster. */
    JoinWriter narrowedBy(Expr filter) {
        List<Expr> movable = Exprs.conjuncts(filter).stream()
                .filter(term -> Exprs.isPure(term) && !Exprs.mayFail(term) && !terms.hasArrays(term))
                .toList();
        Expr condition = Exprs.and(join.condition(), Exprs.and(movable));
        JoinWriter narrower =
                new JoinWriter(plans, new Plan.Join(join.kind(), join.left(), join.right(), condition), left, right);
        return narrower.gains(true) ? narrower : this;
    }

    SqlRelation write() {
        Plan.JoinKind kind = join.kind();
        String sql;
        if (!gains(kind.givesRight())) {
            sql = "SELECT *" + left.from() + " " + kind + " JOIN (" + right.sql() + ") ON " + truth(terms.condition);
        } else if (kind.givesRight()) {
            sql = withUnmatched(kind, eachAlternative(true, this::pairs));
        } else {
            String matched = matched();
            sql = "SELECT * FROM " + leftRows + " " + kind + " JOIN " + matched + " USING (" + leftId + ")";
        }
        List<SqlRelation.Key> order = kind.givesRight()
                ? Stream.concat(left.order().stream(), right.order().stream()).toList()
                : left.order();
        return new SqlRelation(sql, multi, order, false);
    }

    /** Whether {@link #marked} does better than a subquery, and means the same. */
    boolean canMark() {
        return gains(false) && !terms.hasArrays() && !Exprs.mayFail(terms.condition);
    }

    /** The left rows, with a column that says whether each has a match. */
    SqlRelation marked(Column mark) {
        String matched = matched();
        return new SqlRelation(
                "SELECT *, " + leftId + " IN (FROM " + matched + ") AS " + SqlText.name(mark) + " FROM " + leftRows,
                left.multi(),
                left.order(),
                false);
    }

    private boolean gains(boolean pairs) {
        return rewritable
                && (!terms.alternatives(pairs).isEmpty() || (pairs ? isBand(terms) : !terms.bounds.isEmpty()));
    }

    private static boolean isBand(JoinTerms terms) {
        return !terms.bounds.isEmpty() && (!terms.keys.isEmpty() || terms.band().size() == 2);
    }

    /** Stores rows now. In a query with a materialized CTE, DuckDB would not sort for a join on two inequalities. */
    private String table(String select) {
        return plans.workspace().createTable(select, plans.query());
    }

    private String withUnmatched(Plan.JoinKind kind, String pairs) {
        if (kind == Plan.JoinKind.INNER) {
            return pairs;
        }
        String matches = table(pairs);
        String unmatched = " UNION ALL BY NAME SELECT * FROM %s ANTI JOIN " + matches + " USING (%s)";
        return "SELECT * FROM " + matches
                + (kind == Plan.JoinKind.RIGHT ? "" : unmatched.formatted(leftRows, leftId))
                + (kind == Plan.JoinKind.LEFT ? "" : unmatched.formatted(rightRows, rightId));
    }

    /** A table with the ids of the left rows that have a match. */
    private String matched() {
        String repeated = eachAlternative(
                false,
                choice -> "SELECT " + leftId + " FROM "
                        + (nearestDecides(choice) ? nearest(choice) : "(" + pairs(choice) + ")"));
        return table("SELECT DISTINCT * FROM (" + repeated + ")");
    }

    private String eachAlternative(boolean disjoint, Function<JoinTerms, String> select) {
        leftRows = table("SELECT *, row_number() OVER () AS " + leftId + left.from());
        rightRows = table("SELECT *, row_number() OVER () AS " + rightId + right.from());
        List<JoinTerms> alternatives = terms.alternatives(disjoint);
        return (alternatives.isEmpty() ? Stream.of(terms) : alternatives.stream())
                .map(select)
                .collect(Collectors.joining(" UNION ALL "));
    }

    private String pairs(JoinTerms on) {
        if (!isBand(on)) {
            return join(leftRows, rightRows, truth(on.condition));
        } else if (on.keys.isEmpty()) {
            return sortedJoin(on, leftRows, rightRows);
        }
        List<String> names = on.keys.stream().map(key -> plans.newName("k")).toList();
        List<String> keys = new ArrayList<>();
        List<String> ofLeft = new ArrayList<>();
        List<String> ofRight = new ArrayList<>();
        for (Expr.Compare key : on.keys) {
            String name = names.get(keys.size());
            keys.add(expressions.single(key.right()) + " AS " + name);
            ofLeft.add(expressions.single(key.left()) + " " + key.comparison().symbol() + " " + name);
            ofRight.add(expressions.single(key.right()) + " " + key.comparison().symbol() + " " + name);
        }
        String frequent = " JOIN "
                + table("SELECT " + String.join(", ", keys) + " FROM " + rightRows + " GROUP BY "
                        + String.join(", ", names) + " HAVING count(*) > " + MOST_ROWS_TRIED)
                + " ON ";
        String isFrequent = frequent + String.join(" AND ", ofRight);
        return join(leftRows, "(SELECT * FROM " + rightRows + " ANTI" + isFrequent + ")", truth(on.condition))
                + " UNION ALL "
                + sortedJoin(
                        on,
                        leftRows + " SEMI" + frequent + String.join(" AND ", ofLeft),
                        rightRows + " SEMI" + isFrequent);
    }

    private static String join(String left, String right, String condition) {
        return "SELECT * FROM " + left + " JOIN " + right + " ON " + condition;
    }

    /**
     * DuckDB sorts both sides for a join on two inequalities and no key. So {@code a.k = b.k AND a.t >= b.from AND a.t <= b.to}
     * is written as {@code (a.k, a.t) >= (b.k, b.from) AND (a.k, a.t) <= (b.k, b.to)}, with the rest hidden behind IS TRUE.
     */
    private String sortedJoin(JoinTerms on, String leftSide, String rightSide) {
        List<JoinTerms.Bound> band = on.band();
        List<String> tests = new ArrayList<>();
        List<Expr> leftTests = new ArrayList<>();
        List<Expr> rightTests = new ArrayList<>();
        for (JoinTerms.Bound bound : band) {
            Expr.Compare test = bound.test();
            tests.add(row(on, Expr.Compare::left, place(bound, test.left(), bound.leftIsLess())) + " "
                    + test.comparison().symbol() + " "
                    + row(on, Expr.Compare::right, place(bound, test.right(), !bound.leftIsLess())));
            if (bound.open() == null) {
                leftTests.add(Exprs.notNull(test.left()));
                rightTests.add(Exprs.notNull(test.right()));
            }
        }
        if (band.size() == 1) {
            tests.add(row(on, Expr.Compare::left, List.of())
                    + (band.get(0).leftIsLess() ? " >= " : " <= ")
                    + row(on, Expr.Compare::right, List.of()));
        }
        tests.add(truth(on.condition) + " IS TRUE");
        return join(where(leftSide, leftTests), where(rightSide, rightTests), String.join(" AND ", tests));
    }

    /** What to sort an operand by. An open one that is null comes before, or after, all values. */
    private List<String> place(JoinTerms.Bound bound, Expr operand, boolean isLess) {
        String value = expressions.single(operand);
        if (bound.open() == null) {
            return List.of(value);
        }
        return List.of(
                operand.equals(bound.open()) ? "if(" + value + " IS NULL, " + (isLess ? -1 : 1) + ", 0)" : "0", value);
    }

    private String row(JoinTerms on, Function<Expr.Compare, Expr> side, List<String> more) {
        return Stream.concat(on.keys.stream().map(side).map(expressions::single), more.stream())
                .collect(Collectors.joining(", ", "row(", ")"));
    }

    private String where(String from, List<Expr> tests) {
        return "(SELECT * FROM " + from + " WHERE " + truth(Exprs.and(tests)) + ")";
    }

    private static boolean nearestDecides(JoinTerms on) {
        return on.others.isEmpty()
                && (on.bounds.size() == 1 || on.bounds.size() == 2)
                && on.bounds.stream().allMatch(bound -> bound.open() == null)
                && !Exprs.mayFail(on.condition);
    }

    /**
     * Each left row that has a match, beside the nearest right row within the first bound. For a second bound, that row
     * carries the most promising value of all those behind it.
     */
    private String nearest(JoinTerms on) {
        JoinTerms.Bound first = on.bounds.get(0);
        String candidates = where(rightRows, on.ofRight);
        String test = truth(Exprs.and(on.ofLeft));
        if (on.bounds.size() == 2) {
            JoinTerms.Bound second = on.bounds.get(1);
            String best = plans.newName("b");
            String edge = expressions.single(first.test().right());
            String partition = on.keys.isEmpty() ? "" : "PARTITION BY " + row(on, Expr.Compare::right, List.of());
            candidates = "(SELECT *, " + (second.leftIsLess() ? "max(" : "min(")
                    + expressions.single(second.test().right()) + ") OVER (" + partition + " ORDER BY " + edge
                    + (first.leftIsLess() ? " DESC" : "") + " NULLS LAST) AS " + best + " FROM " + candidates + ")";
            test += " AND " + expressions.single(second.test().left()) + " "
                    + second.test().comparison().symbol() + " " + best;
        }
        List<Expr> lookup = new ArrayList<>(on.keys);
        lookup.add(first.test());
        return leftRows + " ASOF JOIN " + candidates + " ON " + truth(Exprs.and(lookup)) + " WHERE " + test;
    }

    private String truth(Expr condition) {
        return expressions.truth(condition);
    }
}
