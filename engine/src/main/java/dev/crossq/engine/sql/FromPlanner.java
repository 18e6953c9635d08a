package dev.crossq.engine.sql;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.sql.FromItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers one FROM clause. */
final class FromPlanner {
    private final SqlPlanner planner;
    private final Analysis analysis;
    private final @Nullable Scope outer;
    private final CommaJoins commas = new CommaJoins();
    private int indices;

    FromPlanner(SqlPlanner planner, @Nullable Scope outer) {
        this.planner = planner;
        this.analysis = planner.analysis();
        this.outer = outer;
    }

    CommaJoins commas() {
        return commas;
    }

    /** Without a FROM clause there is one row. */
    Relation plan(@Nullable FromItem from) {
        if (from instanceof FromItem.Listed list) {
            return list(list);
        }
        return from == null ? oneRow() : table(from);
    }

    private Relation oneRow() {
        return new Relation(Plan.Values.oneRow(), Scope.empty(outer));
    }

    private Relation list(FromItem.Listed list) {
        Relation rows = null;
        for (FromItem table : list.tables()) {
            Relation unnested = rows == null ? null : continuing(rows, table);
            if (unnested != null) {
                commas.addElements(unnested);
                rows = unnested;
            } else {
                int before = indices;
                Relation next = table(table);
                commas.add(table.span(), next.scope(), indices > before);
                rows = rows == null ? next : rows.join(Plan.JoinKind.INNER, next, Exprs.TRUE);
            }
        }
        return Objects.requireNonNull(rows);
    }

    /** The rows with {@code table} applied to each, if it begins with a collection of theirs; else null. */
    private @Nullable Relation continuing(Relation rows, FromItem table) {
        if (table instanceof FromItem.Joined join) {
            Relation left = continuing(rows, join.left());
            return left == null ? null : join(left, join);
        }
        Unnesting unnesting = Unnesting.of(table, rows.scope(), planner);
        return unnesting == null ? null : unnesting.apply(rows, false);
    }

    private Relation table(FromItem table) {
        Unnesting unnesting = Unnesting.of(table, Scope.empty(outer), planner);
        if (unnesting != null) {
            return unnesting.apply(oneRow(), false);
        }
        return table.accept(new FromItem.Visitor<Relation>() {
            @Override
            public Relation visit(FromItem.Named named) {
                return named(named.name());
            }

            @Override
            public Relation visit(FromItem.Derived derived) {
                Relation rows = planner.subquery(derived.query(), outer);
                return rows.with(rows.scope().withFields(rows.scope().visible()));
            }

            @Override
            public Relation visit(FromItem.Function function) {
                throw unknown(function.call());
            }

            @Override
            public Relation visit(FromItem.Aliased aliased) {
                Relation rows = table(aliased.table());
                return aliased.table() instanceof FromItem.Named
                                && aliased.columns().isEmpty()
                        ? rows.with(rows.scope().aliased(aliased.alias()))
                        : aliased(rows, aliased.alias(), aliased.columns(), aliased.span());
            }

            @Override
            public Relation visit(FromItem.Joined join) {
                return join(table(join.left()), join);
            }

            @Override
            public Relation visit(FromItem.Listed listed) {
                throw QueryException.invalid(listed.span(), "a list of tables cannot stand inside a join");
            }
        });
    }

    private Relation named(SourceName name) {
        Relation defined = planner.named(name);
        if (defined != null) {
            return defined.with(
                    new Scope(defined.scope().fields(), defined.scope().sources(), outer));
        }
        // No index can have this name, since it is in capitals.
        if (name.text().equals("DUAL")) {
            return oneRow();
        }
        indices++;
        return analysis.read(List.of(name), outer);
    }

    private static QueryException unknown(Expression.Call call) {
        if (call.name().equalsIgnoreCase("vectorSearch")) {
            return QueryException.invalid(
                    call.span(),
                    "vectorSearch needs the k-NN plugin on the server, and crossq uses no server plugins",
                    "where the plugin is installed, pass its query through: WHERE dsl('{\"knn\": …}')");
        }
        return QueryException.invalid(
                call.span(), "unknown table function '" + call.name() + "'", "only UNNEST can stand here");
    }

    /** The rows under one alias, with their first columns renamed. */
    static Relation aliased(Relation rows, String alias, List<String> columns, Span span) {
        List<Scope.Field> fields = new ArrayList<>(rows.scope().visible());
        if (columns.size() > fields.size()) {
            throw QueryException.invalid(
                    span, "'" + alias + "' names " + columns.size() + " columns, but has " + fields.size());
        }
        for (int i = 0; i < columns.size(); i++) {
            fields.set(i, fields.get(i).named(columns.get(i)));
        }
        return rows.with(rows.scope().withFields(fields).aliased(alias));
    }

    private Relation join(Relation left, FromItem.Joined join) {
        Unnesting unnesting = Unnesting.of(join.right(), left.scope(), planner);
        if (unnesting != null) {
            return joinElements(left, unnesting, join);
        }
        Relation right = table(join.right());
        Plan.JoinKind kind = join.kind() == JoinKind.CROSS
                ? Plan.JoinKind.INNER
                : Plan.JoinKind.valueOf(join.kind().name());
        if (join.natural() || !join.using().isEmpty()) {
            return Analysis.at(join.span(), () -> new UsingJoin(analysis, left, right).plan(kind, join));
        }
        return left.join(kind, right, condition(join, left.scope().joined(right.scope())));
    }

    private Relation joinElements(Relation left, Unnesting unnesting, FromItem.Joined join) {
        Relation rows = unnesting.apply(left, join.kind() == JoinKind.LEFT);
        Expr condition = condition(join, rows.scope());
        boolean inner = join.kind() == JoinKind.INNER || join.kind() == JoinKind.CROSS;
        if (join.natural()
                || !join.using().isEmpty()
                || !(inner || (join.kind() == JoinKind.LEFT && condition.equals(Exprs.TRUE)))) {
            throw QueryException.invalid(
                    join.right().span(),
                    "a row's own elements cannot be joined in this way",
                    "use a comma, JOIN … ON, or LEFT JOIN with no condition");
        }
        return rows.filter(condition);
    }

    private Expr condition(FromItem.Joined join, Scope scope) {
        return join.on() == null ? Exprs.TRUE : planner.expressions(scope).condition(join.on());
    }
}
