package dev.crossq.engine.ppl.field;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.FieldPattern;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.ObjectPruning;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.Renaming;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

public final class RenameLowering implements Lowering<FieldCommand.Rename> {
    @Override
    public Relation lower(FieldCommand.Rename rename, Relation input, Analysis analysis) {
        Relation rows = input;
        for (Renaming renaming : rename.renamings()) {
            FieldPattern from = FieldPattern.of(renaming.field());
            FieldPattern to = FieldPattern.of(renaming.alias());
            boolean wild = from.isWildIn(rows.scope());
            if (wild && from.stars() != to.stars()) {
                throw QueryException.invalid(
                        renaming.alias().span(),
                        "'" + from.text() + "' and '" + to.text() + "' must hold equally many *");
            }
            rows = wild
                    ? renameMatching(rows, from, to, analysis)
                    : renameOne(rows, renaming.field(), to.text(), analysis);
        }
        return rows;
    }

    /** A pattern with a dot also finds the members of objects, which become fields of their own. */
    private static Relation renameMatching(Relation rows, FieldPattern from, FieldPattern to, Analysis analysis) {
        Map<String, String> names = new HashMap<>();
        Map<String, Expr> members = new LinkedHashMap<>();
        List<String> moved = new ArrayList<>();
        for (Scope.Field field : rows.scope().visible()) {
            if (from.matches(field.name())) {
                names.put(field.name(), newName(field.name(), from, to));
            } else if (from.text().contains(".")) {
                Types.forEachPath(field.name(), field.type(), (path, type) -> {
                    if (from.matches(path)) {
                        moved.add(path);
                        members.put(
                                newName(path, from, to),
                                Fields.analyzer(rows, analysis).field(path, null));
                    }
                });
            }
        }
        if (names.isEmpty() && members.isEmpty()) {
            analysis.activity().warn("there is no field '" + from.text() + "' to rename");
        }
        return renamed(ObjectPruning.without(rows, moved, analysis), names).set(members);
    }

    private static String newName(String name, FieldPattern from, FieldPattern to) {
        return to.filled(Objects.requireNonNull(from.captures(name)));
    }

    private static Relation renameOne(Relation rows, Expression.Name from, String to, Analysis analysis) {
        Optional<Scope.Field> field = Fields.visible(rows.scope(), from.path());
        if (field.isPresent()) {
            return renamed(rows, Map.of(field.get().name(), to));
        }
        Expr member = Fields.analyzer(rows, analysis).find(from.path());
        if (member == null) {
            analysis.activity().warn("there is no field '" + from.path() + "' to rename");
        }
        Relation cleared = rows.with(Fields.without(rows.scope(), to));
        return member == null
                ? cleared
                : ObjectPruning.without(cleared, List.of(from.path()), analysis).set(to, member);
    }

    /** A field that had one of the new names gives way. */
    private static Relation renamed(Relation rows, Map<String, String> names) {
        Set<String> taken = new HashSet<>(names.values());
        return rows.with(rows.scope()
                .withFields(rows.scope().fields().stream()
                        .filter(field ->
                                names.containsKey(field.name()) ? !field.hidden() : !taken.contains(field.name()))
                        .map(field -> field.named(names.getOrDefault(field.name(), field.name())))
                        .toList()));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "rename",
                "rename FIELD as NAME, ...",
                "Renames fields, replacing any that had the new name. Both names may hold *.",
                "source=users | rename user as name, a* as user_a* | head 5"));
    }
}
