package dev.crossq.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.engine.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's answer. It is whole only once {@link #next} has returned null. */
public interface Result extends AutoCloseable {
    record Column(String name, Type type) {}

    List<Column> columns();

    default Outline outline() {
        return Outline.NONE;
    }

    /**
     * The next rows, never none, or null at the end. A row has a value for each column, in the form that its
     * {@link Type} gives, and then a Boolean or null for each of the options' assertions.
     */
    @Nullable
    List<@Nullable Object[]> next();

    /** Whether the rows are the lines of an explanation, to be shown as plain text. */
    default boolean isExplanation() {
        return false;
    }

    /** With {@link StatementOptions#cursor}: where the statement stands after the last batch. It holds no secret. */
    default JsonNode position() {
        throw new IllegalStateException("this result has no cursor");
    }

    /** With {@link StatementOptions#cursor}: ends the statement but keeps its snapshot, to be resumed. */
    default void detach() {
        close();
    }

    @Override
    void close();
}
