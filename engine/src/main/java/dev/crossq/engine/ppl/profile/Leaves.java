package dev.crossq.engine.ppl.profile;

import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.ccs.schema.ValueKind;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.ppl.FieldPattern;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.ast.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the fields of some rows, with each object's members in its place. */
final class Leaves {
    /** {@code root} is the visible field that it is, or is a member of. */
    record Leaf(String name, Expr value, Scope.Field root) {
        /** That of its elements, for an Array. */
        Type type() {
            return element(value.type());
        }

        /** Whether indices hold only its words, as they do of a message. */
        boolean isFullText() {
            Column.Origin origin = value instanceof Expr.Ref ref ? ref.column().origin() : null;
            Set<FieldMapping> mappings = origin != null && origin.attribute() instanceof Attribute.Field field
                    ? origin.table().mappings(field.path())
                    : Set.of();
            return !mappings.isEmpty()
                    && mappings.stream()
                            .allMatch(mapping -> mapping.kind() == ValueKind.TEXT && mapping.indexed() == null);
        }
    }

    private final ExpressionAnalyzer analyzer;
    private final Map<String, Leaf> found = new LinkedHashMap<>();

    private Leaves(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** Those that one of the patterns matches or is an object around; with no patterns, all. */
    static List<Leaf> of(Relation rows, List<Expression.Name> patterns, Analysis analysis) {
        Leaves leaves = new Leaves(Fields.analyzer(rows, analysis));
        rows.scope().visible().forEach(field -> leaves.add(field.name(), field.type(), field));
        List<FieldPattern> wanted = patterns.stream().map(FieldPattern::of).toList();
        patterns.stream()
                .filter(name -> !FieldPattern.of(name).isWild() && leaves.analyzer.find(name.path()) == null)
                .forEach(name -> leaves.analyzer.field(name.path(), name.span()));
        return leaves.found.values().stream()
                .filter(leaf -> wanted.isEmpty()
                        || wanted.stream()
                                .anyMatch(pattern -> pattern.matches(leaf.name())
                                        || leaf.name().startsWith(pattern.text() + ".")))
                .toList();
    }

    private void add(String path, Type type, Scope.Field root) {
        Map<String, Type> members = type.typeName().equals("geo_point") ? Map.of() : Types.members(element(type));
        members.forEach((name, member) -> add(path + "." + name, member, root));
        Expr value = !members.isEmpty() ? null : path.equals(root.name()) ? root.ref() : analyzer.find(path);
        // A dotted column, as files have, stands for the member of that name.
        if (value != null && (path.equals(root.name()) || !found.containsKey(path))) {
            found.put(path, new Leaf(path, value, root));
        }
    }

    private static Type element(Type type) {
        return type instanceof Type.Array array ? element(array.element()) : type;
    }
}
