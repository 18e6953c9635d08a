package dev.crossq.engine.ppl.field;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.FieldPattern;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.ObjectPruning;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

public final class FieldsLowering implements Lowering<FieldCommand.Fields> {
    @Override
    public Relation lower(FieldCommand.Fields command, Relation input, Analysis analysis) {
        Relation rows = command.remove()
                ? remove(command.patterns(), input, analysis)
                : keep(command.patterns(), input, analysis);
        if (rows.scope().visible().isEmpty()) {
            throw command.remove()
                    ? QueryException.invalid("this removes every field")
                    : QueryException.notFound(
                            null,
                            "no field matches '" + command.patterns().get(0).path() + "'",
                            null);
        }
        Set<Column> shown = new HashSet<>(rows.scope().columns());
        return rows.with(rows.scope()
                .without(field -> field.hidden()
                        && !shown.contains(field.column())
                        && !field.name().startsWith("_")));
    }

    private static Relation keep(List<Expression.Name> patterns, Relation input, Analysis analysis) {
        Scope scope = input.scope();
        ExpressionAnalyzer analyzer = analysis.expressions(scope);
        Map<String, Scope.Field> shown = new HashMap<>();
        scope.visible().forEach(field -> shown.putIfAbsent(field.name(), field));
        Map<String, Expr> kept = new LinkedHashMap<>();
        for (Expression.Name name : patterns) {
            FieldPattern pattern = FieldPattern.of(name);
            if (pattern.isWildIn(scope)) {
                boolean members = !analysis.textOf(name.span()).equals("*");
                matching(pattern, scope, members)
                        .forEach(path -> kept.computeIfAbsent(
                                path,
                                found -> shown.containsKey(found)
                                        ? shown.get(found).ref()
                                        : analyzer.find(found)));
            } else {
                if (analysis.dialect().has(Dialect.Trait.LATEST_COLUMN_WINS)) {
                    kept.remove(Fields.target(scope, name));
                }
                kept.putIfAbsent(Fields.target(scope, name), analyzer.analyze(name));
            }
        }
        Relation rows = input.select(kept);

        return rows.with(scope.withFields(Stream.concat(
                        rows.scope().fields().stream()
                                .map(field ->
                                        shown.getOrDefault(field.name(), field).of(field.column())),
                        scope.fields().stream().filter(Scope.Field::hidden))
                .toList()));
    }

    private static Relation remove(List<Expression.Name> patterns, Relation input, Analysis analysis) {
        Set<String> names = new HashSet<>();
        for (Expression.Name name : patterns) {
            FieldPattern pattern = FieldPattern.of(name);
            if (pattern.isWildIn(input.scope())) {
                names.addAll(matching(pattern, input.scope(), name.path().contains(".")));
            } else if (Fields.analyzer(input, analysis).find(name.path()) != null) {
                names.add(Fields.target(input.scope(), name));
            } else {
                analysis.expressions(input.scope()).analyze(name);
            }
        }
        return ObjectPruning.without(
                input.with(input.scope().without(field -> names.contains(field.name()))), names, analysis);
    }

    /** The names that a pattern stands for. {@code alias.*} is the fields under that alias, unless an object has its name. */
    private static List<String> matching(FieldPattern pattern, Scope scope, boolean members) {
        List<String> aliased = scope.fields().stream()
                .flatMap(field -> field.qualifiers().stream()
                        .filter(alias -> pattern.text().equals(alias + ".*")
                                && scope.named(alias).isEmpty())
                        .map(alias -> alias + "." + field.name()))
                .flatMap(path -> Fields.visible(scope, path).stream())
                .map(Scope.Field::name)
                .toList();
        if (!aliased.isEmpty()) {
            return aliased;
        }
        return (members ? scope.paths() : scope.names())
                .stream().filter(pattern::matches).toList();
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "fields",
                        "fields [+|-] FIELD, ...",
                        "Keeps the fields, in this order, or with - removes them. A name may hold *.",
                        "source=logs | fields @timestamp, s* | head 5"),
                new CommandHelp(
                        "table", "table [+|-] FIELD, ...", "As fields.", "source=users | table user plan | head 5"),
                new CommandHelp("keep", "keep FIELD, ...", "As fields.", "FROM users | KEEP user, age | LIMIT 5"),
                new CommandHelp(
                        "drop", "drop FIELD, ...", "As fields -.", "FROM logs | DROP message, client | LIMIT 5"));
    }
}
