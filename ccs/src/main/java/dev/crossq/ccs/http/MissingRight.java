package dev.crossq.ccs.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

final class MissingRight {
    private MissingRight() {}

    static Optional<String> explain(JsonNode body, Request request, String cluster) {
        return Optional.empty();
    }
}
