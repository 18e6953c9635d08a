package dev.crossq.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.engine.Outline;
import dev.crossq.engine.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that hands every call on to another, for subclasses that change a few. */
public abstract class ForwardingResult implements Result {
    private final Result result;

    protected ForwardingResult(Result result) {
        this.result = result;
    }

    @Override
    public List<Column> columns() {
        return result.columns();
    }

    @Override
    public Outline outline() {
        return result.outline();
    }

    @Override
    public @Nullable List<@Nullable Object[]> next() {
        return result.next();
    }

    @Override
    public boolean isExplanation() {
        return result.isExplanation();
    }

    @Override
    public JsonNode position() {
        return result.position();
    }

    @Override
    public void detach() {
        result.detach();
    }

    @Override
    public void close() {
        result.close();
    }
}
