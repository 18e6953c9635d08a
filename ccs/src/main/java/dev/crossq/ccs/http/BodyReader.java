package dev.crossq.ccs.http;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** Reads a successful response. The whole exchange may be retried, so one reader may be called several times. */
@FunctionalInterface
public interface BodyReader<T> {
    /** Reads from a parser that stands on the first token. */
    T read(JsonParser parser) throws IOException;
}
