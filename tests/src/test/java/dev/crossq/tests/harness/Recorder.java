package dev.crossq.tests.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Listener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Keeps the warnings and requests of a statement. */
public record Recorder(List<String> warnings, List<String> requests) implements Listener {
    public Recorder() {
        this(Collections.synchronizedList(new ArrayList<>()), Collections.synchronizedList(new ArrayList<>()));
    }

    @Override
    public void warning(String message) {
        warnings.add(message);
    }

    @Override
    public void partial(String message) {
        warnings.add(message);
    }

    @Override
    public void request(String method, String path, JsonNode body) {
        requests.add(method + " " + path + (body == null ? "" : " " + Json.text(body)));
    }
}
