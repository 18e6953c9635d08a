package dev.crossq.ccs.view;

import dev.crossq.ccs.search.Target;
import java.util.List;
import java.util.function.Function;

/** What comes of asking to read a target. */
public sealed interface Access<T> {
    record Granted<T>(T value) implements Access<T> {}

    /** One snapshot cannot serve the target, so each part must be read alone. Between them they have every match. */
    record Divided<T>(List<Target> parts) implements Access<T> {}

    /** Goes on with the value, if there is one. */
    default <R> Access<R> then(Function<T, Access<R>> next) {
        return this instanceof Granted<T> granted
                ? next.apply(granted.value())
                : new Divided<>(((Divided<T>) this).parts());
    }
}
