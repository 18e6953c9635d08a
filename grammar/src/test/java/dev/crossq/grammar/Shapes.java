package dev.crossq.grammar;

import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes a syntax tree on one line, without spans, nulls, empty lists and false flags. */
final class Shapes {
    private Shapes() {}

    static String of(Object node) {
        if (node instanceof Expression.Name name) {
            return String.join("/", name.parts());
        }
        if (node instanceof Expression.Literal literal) {
            return literal.value() instanceof String text ? "<" + text + ">" : String.valueOf(literal.value());
        }
        if (node instanceof Expression.Operation operation) {
            return operation.operator() + "(" + join(operation.operands()) + ")";
        }
        if (node instanceof SourceName source) {
            return source.quoted() ? "<" + source.text() + ">" : source.text();
        }
        if (node instanceof Word word) {
            return word.kind() == Word.Kind.PARAMETER ? "$" + word.text() : word.text();
        }
        if (node instanceof Options options) {
            return options.byName().entrySet().stream()
                    .map(option -> option.getKey() + "=" + of(option.getValue().value()))
                    .collect(Collectors.joining(" "));
        }
        if (node instanceof List<?> list) {
            return list.isEmpty() ? "" : "[" + join(list) + "]";
        }
        return node instanceof Record ? record(node) : String.valueOf(node);
    }

    private static String join(List<?> nodes) {
        return nodes.stream().map(Shapes::of).collect(Collectors.joining(" "));
    }

    private static String record(Object node) {
        StringJoiner parts = new StringJoiner(" ", node.getClass().getSimpleName() + "(", ")");
        for (RecordComponent component : node.getClass().getRecordComponents()) {
            try {
                Object value = component.getAccessor().invoke(node);
                String text = value == null || value instanceof Span
                        ? ""
                        : value instanceof Boolean flag ? flag ? component.getName() : "" : of(value);
                if (!text.isEmpty()) {
                    parts.add(text);
                }
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.toString(), e);
            }
        }
        return parts.toString();
    }
}
