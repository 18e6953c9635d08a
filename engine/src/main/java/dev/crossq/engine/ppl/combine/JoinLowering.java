package dev.crossq.engine.ppl.combine;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.JoinKind;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Options;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

public final class JoinLowering implements Lowering<CombineCommand.Join> {
    @Override
    public Relation lower(CombineCommand.Join join, Relation input, Analysis analysis) {
        Options options =
                CommandOptions.read(join.options(), analysis, "join", "type", "left", "right", "overwrite", "max");
        JoinKind written = kind(join, options);
        boolean cross = written == JoinKind.CROSS;
        Plan.JoinKind kind = cross ? Plan.JoinKind.INNER : Plan.JoinKind.valueOf(written.name());
        JoinSides sides = JoinSides.of(join, options, input, analysis);
        long max = options.integer("max", 0, 0, Long.MAX_VALUE);
        boolean overwrite = options.flag("overwrite", true);

        Expression on = join.on();
        boolean byFields = on == null && !(cross && join.fields().isEmpty());
        if (!byFields || !kind.givesRight()) {
            CommandOptions.warnUnused(
                    options,
                    analysis,
                    "unless the join is on a list of fields and adds those of the right",
                    "overwrite");
        }
        if (!byFields) {
            Relation joined = join(kind, sides, on == null ? Exprs.TRUE : condition(on, sides, analysis), max);
            return kind.givesRight() ? joined.with(withBothCopies(sides)) : joined;
        }
        List<Expression.Name> keys = !join.fields().isEmpty()
                ? join.fields()
                : sides.commonNames().stream()
                        .map(name -> new Expression.Name(join.span(), List.of(name)))
                        .toList();
        Relation joined = join(kind, sides, sameValues(keys, sides, analysis), max);
        return kind.givesRight() ? merged(joined, kind, sides, keys, overwrite, analysis) : joined;
    }

    private static JoinKind kind(CombineCommand.Join join, Options options) {
        String type = options.choice("type", "", "inner", "left", "outer", "right", "full", "cross", "semi", "anti");
        if (type.isEmpty()) {
            return Objects.requireNonNullElse(join.kind(), JoinKind.INNER);
        }
        var kind = JoinKind.valueOf(type.equals("outer") ? "LEFT" : type.toUpperCase(Locale.ROOT));
        if (join.kind() != null && join.kind() != kind) {
            throw QueryException.invalid(
                    "this is both a " + join.kind().name().toLowerCase(Locale.ROOT) + " join and type=" + type);
        }
        return kind;
    }

    /** Bare names, as in {@code on a and b}, ask for equal values on both sides. */
    private static Expr condition(Expression on, JoinSides sides, Analysis analysis) {
        List<Expression> terms =
                on instanceof Expression.Operation and && and.operator() == Operator.AND ? and.operands() : List.of(on);
        ExpressionAnalyzer analyzer =
                analysis.expressions(sides.left().scope().joined(sides.right().scope()));
        return Exprs.and(terms.stream()
                .map(term -> term instanceof Expression.Name name
                                && Fields.analyzer(sides.left(), analysis).find(name.path()) != null
                                && Fields.analyzer(sides.right(), analysis).find(name.path()) != null
                        ? sameValues(List.of(name), sides, analysis)
                        : analyzer.condition(term))
                .toList());
    }

    private static Expr sameValues(List<Expression.Name> keys, JoinSides sides, Analysis analysis) {
        return Exprs.and(keys.stream()
                .map(key -> Analysis.at(
                        key.span(),
                        () -> analysis.comparisons()
                                .compare(
                                        Comparison.EQUAL,
                                        Fields.value(sides.left(), key, analysis),
                                        Fields.value(sides.right(), key, analysis))))
                .toList());
    }

    /** With a {@code max} above 0, each left row meets only its first matches. */
    private static Relation join(Plan.JoinKind kind, JoinSides sides, Expr condition, long max) {
        return max == 0 || !kind.givesRight()
                ? sides.left().join(kind, sides.right(), condition)
                : new FirstMatches(kind, sides, condition, max).join();
    }

    /** A right field whose name the left side has too is shown as {@code alias.name}. */
    private static Scope withBothCopies(JoinSides sides) {
        Set<String> common = sides.commonNames();
        Scope right = sides.right().scope();
        return sides.left()
                .scope()
                .joined(right.withFields(right.fields().stream()
                        .flatMap(field -> field.hidden() || !common.contains(field.name())
                                ? Stream.of(field)
                                : Stream.of(
                                        new Scope.Field(sides.rightName() + "." + field.name(), field.column()),
                                        field.hide()))
                        .toList()));
    }

    /** One field for each name. A key keeps its value in rows that found no match. */
    private static Relation merged(
            Relation joined,
            Plan.JoinKind kind,
            JoinSides sides,
            List<Expression.Name> keys,
            boolean overwrite,
            Analysis analysis) {
        Set<String> common = sides.commonNames();
        Scope left = sides.left().scope();
        Scope right = sides.right().scope();
        Relation rows = joined.with(overwrite ? left.hiding(common).joined(right) : left.joined(right.hiding(common)));
        for (Expression.Name key : keys) {
            if (kind != Plan.JoinKind.INNER && common.contains(key.path())) {
                Expr onLeft = Fields.value(sides.left(), key, analysis);
                Expr onRight = Fields.value(sides.right(), key, analysis);
                rows = withKey(
                        rows,
                        key.path(),
                        kind == Plan.JoinKind.LEFT
                                ? onLeft
                                : kind == Plan.JoinKind.RIGHT
                                        ? onRight
                                        : analysis.typing().firstOf(onLeft, onRight));
            }
        }
        return rows;
    }

    /** Each side's own key stays within reach of its alias. */
    private static Relation withKey(Relation rows, String name, Expr value) {
        Scope scope = rows.scope();
        return rows.with(scope.withFields(scope.fields().stream()
                        .flatMap(field -> field.hidden() || !field.name().equals(name)
                                ? Stream.of(field)
                                : Stream.of(new Scope.Field(name, field.column()), field.hide()))
                        .toList()))
                .set(name, value);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "join",
                "[inner|left|right|full|cross|semi|anti] join [type=TYPE] [left=ALIAS] [right=ALIAS] [max=N] [overwrite=BOOL] (on CONDITION | FIELD, ...) (SOURCE | [SUBSEARCH]) [as ALIAS]",
                "Pairs each row with the matching rows of another source, at most max of them. With on, a name that both have is shown as ALIAS.name for the right side; with a list of fields, the right one replaces the left unless overwrite=false.",
                "source=logs | where status >= 500 | join user users | stats count() by plan"));
    }
}
