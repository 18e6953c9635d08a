package dev.crossq.engine.ppl;

import dev.crossq.ccs.Wildcards;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field name in which each {@code *} stands for any text. */
public record FieldPattern(String text) {
    public static FieldPattern of(Expression.Name name) {
        return new FieldPattern(name.path());
    }

    public int stars() {
        return pieces().size() - 1;
    }

    public boolean isWild() {
        return Wildcards.isPattern(text);
    }

    /** Whether it is a pattern, and not the very name of a field such as {@code count(*)}. */
    public boolean isWildIn(Scope scope) {
        return isWild() && scope.named(text).isEmpty();
    }

    public boolean matches(String name) {
        return Wildcards.matches(text, name);
    }

    /** The visible fields that match, in their order. */
    public List<Scope.Field> select(Scope scope) {
        return scope.visible().stream().filter(field -> matches(field.name())).toList();
    }

    /** What each star stands for in the name, the earlier ones as little as can be; null if it does not match. */
    public @Nullable List<String> captures(String name) {
        return Wildcards.captures(text, name);
    }

    /** The name with a text in the place of each star. */
    public String filled(List<String> captures) {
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
