package dev.crossq.engine.function;

import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.Language;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything about one function. Its setters are for the families' tables. */
public final class FunctionEntry {
    public enum Kind {
        SCALAR,
        AGGREGATE,
        WINDOW
    }

    /** An expression and its value as a table shows it; for an aggregate or a predicate on an index, a whole query. */
    public record Example(String expression, String result) {}

    /** Turns a call into an expression. An aggregate's binder goes through {@link CallSite#aggregate}. */
    @FunctionalInterface
    public interface Binder {
        Expr bind(CallSite call);
    }

    /** Turns arguments that already fit a signature into an expression. */
    @FunctionalInterface
    public interface Builder {
        Expr build(CallSite call, List<Expr> arguments);
    }

    record Overload(Signature signature, Builder builder) {}

    private final Kind kind;
    private final List<String> names;
    private final List<Overload> overloads = new ArrayList<>();
    private final List<String> usages = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();
    private final Set<Routine.Trait> traits = EnumSet.noneOf(Routine.Trait.class);
    private String summary = "";
    private @Nullable Language only;
    private @Nullable Binder binder;
    private boolean onWallClock;

    private FunctionEntry(Kind kind, String... names) {
        this.kind = kind;
        this.names = List.of(names);
    }

    /** Names are in lower case, the usual one first. */
    public static FunctionEntry scalar(String... names) {
        return new FunctionEntry(Kind.SCALAR, names);
    }

    public static FunctionEntry aggregate(String... names) {
        return new FunctionEntry(Kind.AGGREGATE, names);
    }

    public static FunctionEntry window(String... names) {
        return new FunctionEntry(Kind.WINDOW, names);
    }

    public FunctionEntry summary(String text) {
        summary = text;
        return this;
    }

    public FunctionEntry example(String expression, String result) {
        examples.add(new Example(expression, result));
        return this;
    }

    /** For a name that means something else in the other language. */
    public FunctionEntry only(Language language) {
        only = language;
        return this;
    }

    /** Traits of the routines made by {@link #sql} and {@link #java}. */
    public FunctionEntry with(Routine.Trait... more) {
        traits.addAll(List.of(more));
        return this;
    }

    /** Those routines see timestamps as the statement's zone shows them, and give them so. */
    public FunctionEntry onWallClock() {
        onWallClock = true;
        return this;
    }

    /** Adds a {@link Signature} that a {@link Routine.Template} implements. */
    public FunctionEntry sql(String signature, String template) {
        return implement(signature, new Routine.Template(template));
    }

    /** Adds a {@link Signature} that Java code implements. */
    public FunctionEntry java(String signature, Routine.Java code) {
        return implement(signature, code);
    }

    /** Adds a {@link Signature} that is rewritten into other expressions. */
    public FunctionEntry build(String signature, Builder builder) {
        overloads.add(new Overload(new Signature(signature), builder));
        usages.add(signature);
        return this;
    }

    /** Takes over the whole call, its arguments not yet analyzed. {@code usage} is shown as a signature is. */
    public FunctionEntry bind(String usage, Binder code) {
        binder = code;
        usages.add(usage);
        return this;
    }

    private FunctionEntry implement(String text, Routine.Implementation implementation) {
        Signature signature = new Signature(text);
        String name = name() + (overloads.isEmpty() ? "" : "'" + overloads.size());
        overloads.add(new Overload(signature, (call, arguments) -> {
            Routine routine = new Routine(name, implementation, traits);
            Type type = signature.resultType(arguments);
            if (kind != Kind.SCALAR) {
                return call.aggregate(routine, arguments, type);
            }
            return onWallClock
                    ? WallClock.call(routine, arguments, type, call.typing().zone())
                    : new Expr.Call(routine, arguments, type);
        }));
        usages.add(text);
        return this;
    }

    /** Resolves a call of this function. */
    public Expr resolve(CallSite call) {
        return binder != null ? binder.bind(call) : Overloads.resolve(this, call);
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return names.get(0);
    }

    public List<String> names() {
        return names;
    }

    public String summary() {
        return summary;
    }

    public List<Example> examples() {
        return examples;
    }

    public boolean isIn(Language language) {
        return only == null || only == language;
    }

    /** Each way to call it, such as {@code round(x: number, [digits: long]) -> same}. */
    public List<String> usages() {
        return usages.stream()
                .map(usage -> name() + "("
                        + (usage.contains("->") ? usage.replaceFirst(" ?->(?!.*->)", ") ->") : usage + ")"))
                .toList();
    }

    List<Overload> overloads() {
        return overloads;
    }

    /** Whether some signature takes this many arguments. */
    public boolean takes(int arguments) {
        return binder != null
                || overloads.stream().anyMatch(overload -> overload.signature().takes(arguments));
    }
}
