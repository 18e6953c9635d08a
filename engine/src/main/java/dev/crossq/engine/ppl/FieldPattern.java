package dev.crossq.engine.ppl;

import dev.crossq.engine.analysis.Scope;
import dev.crossq.grammar.ast.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field name in which each {@code *} stands for any text. */
public record FieldPattern(String text) {
    public static FieldPattern of(Expression.Name name) {
        return new FieldPattern(name.path());
    }

    int stars() {
        return pieces().size() - 1;
    }

    public boolean isWild() {
        return text.contains("*");
    }

    /** Whether it is a pattern, and not the very name of a field such as {@code count(*)}. */
    boolean isWildIn(Scope scope) {
        return isWild() && scope.named(text).isEmpty();
    }

    boolean matches(String name) {
        return captures(name) != null;
    }

    /** The visible fields that match, in their order. */
    public List<Scope.Field> select(Scope scope) {
        return scope.visible().stream().filter(field -> matches(field.name())).toList();
    }

    /** What each star stands for in the name, the earlier ones as little as can be; null if it does not match. */
    public @Nullable List<String> captures(String name) {
        if (!isWild()) {
            return text.equals(name) ? List.of() : null;
        }
        List<String> pieces = pieces();
        String suffix = pieces.get(pieces.size() - 1);
        int from = pieces.get(0).length();
        int end = name.length() - suffix.length();
        if (from > end || !name.startsWith(pieces.get(0)) || !name.endsWith(suffix)) {
            return null;
        }
        List<String> captures = new ArrayList<>();
        for (String piece : pieces.subList(1, pieces.size() - 1)) {
            int at = name.indexOf(piece, from);
            if (at < 0 || at + piece.length() > end) {
                return null;
            }
            captures.add(name.substring(from, at));
            from = at + piece.length();
        }
        captures.add(name.substring(from, end));
        return captures;
    }

    /** The name with a text in the place of each star. */
    String filled(List<String> captures) {
        List<String> pieces = pieces();
        StringBuilder name = new StringBuilder(pieces.get(0));
        for (int i = 1; i < pieces.size(); i++) {
            name.append(captures.get(i - 1)).append(pieces.get(i));
        }
        return name.toString();
    }

    private List<String> pieces() {
        return List.of(text.split("\\*", -1));
    }
}
