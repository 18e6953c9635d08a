package dev.crossq.engine.function;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Parameters and a result type, written as {@code text: string, [from: long], more: any... -> string}. Brackets mark
 * optional parameters, and dots a last one that repeats.
 *
 * <p>A parameter's type is one that a cast can name, to which the argument is converted, or:
 *
 * <ul>
 *   <li>{@code number}, {@code instant} or {@code any}: any number, either timestamp type, or anything, as it is;
 *   <li>{@code T}: the common type of all the T arguments;
 *   <li>{@code array}, {@code array<T>} or {@code array<string>}: an array, or the values of a field;
 *   <li>{@code word}: a bare or quoted word such as DAY, given as text in upper case;
 *   <li>{@code interval}: {@code INTERVAL 1 DAY}, given as two arguments, a long and the unit as written.
 * </ul>
 *
 * {@code const} before a type asks for a constant, which is given as a literal. The result is a named type,
 * {@code same} (as the first argument), {@code element} (of the first argument), {@code T}, or {@code array<…>} of these.
 */
final class Signature {
    record Parameter(String name, String type, boolean optional, boolean repeats, boolean constant) {}

    private final String text;

    Signature(String text) {
        this.text = text;
    }

    /** Parsed on use, so that loading a family costs little. */
    List<Parameter> parameters() {
        List<Parameter> parameters = new ArrayList<>();
        for (String part : text.substring(0, text.indexOf("->")).split(",", -1)) {
            if (!part.isBlank()) {
                String bare = part.replace("[", "").replace("]", "").replace("...", "");
                int colon = bare.indexOf(':');
                String type = bare.substring(colon + 1).strip();
                parameters.add(new Parameter(
                        bare.substring(0, colon).strip(),
                        type.replace("const ", ""),
                        part.contains("["),
                        part.contains("..."),
                        type.startsWith("const ")));
            }
        }
        return parameters;
    }

    boolean takes(int arguments) {
        List<Parameter> parameters = parameters();
        return arguments
                        >= parameters.stream()
                                .filter(parameter -> !parameter.optional())
                                .count()
                && (arguments <= parameters.size() || parameters.stream().anyMatch(Parameter::repeats));
    }

    Type resultType(List<Expr> arguments) {
        return type(text.substring(text.indexOf("->") + 2).strip(), arguments);
    }

    private Type type(String name, List<Expr> arguments) {
        if (name.startsWith("array<")) {
            return new Type.Array(type(elementOf(name), arguments));
        }
        return switch (name) {
            case "same" -> arguments.get(0).type();
            case "element" -> ((Type.Array) arguments.get(0).type()).element();
            case "T" -> variable(arguments);
            default -> Objects.requireNonNull(Types.named(name), name);
        };
    }

    private Type variable(List<Expr> arguments) {
        List<Parameter> parameters = parameters();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            if (parameters.get(i).type().equals("T")) {
                return arguments.get(i).type();
            } else if (parameters.get(i).type().equals("array<T>")) {
                return ((Type.Array) arguments.get(i).type()).element();
            }
        }
        return Scalar.NULL;
    }

    static String elementOf(String arrayType) {
        return arrayType.substring("array<".length(), arrayType.length() - 1);
    }
}
