package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import dev.crossq.engine.type.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a log event among a result's fields, as ECS, OpenTelemetry and common loggers name them. */
public final class EventFields {
    /** Each with its names, the most telling first. Their case does not matter. */
    public enum Part {
        TIME("@timestamp timestamp time ts observedTimestamp observed_timestamp datetime asctime"),
        LEVEL("log.level level severityText severity_text severity.text severity loglevel log_level levelname lvl"),
        SERVICE(
                "service.name resource.attributes.service.name resource.attributes.service@name resource.service.name serviceName service_name service app application kubernetes.container.name kubernetes.container_name container.name"),
        MESSAGE("message body.text body msg log error.message event.original"),
        STACK_TRACE(
                "error.stack_trace attributes.exception.stacktrace exception.stacktrace stack_trace stacktrace err.stack stack exception exc_info"),
        /** Where it was written. */
        ORIGIN(
                "kubernetes.pod.name kubernetes.pod_name resource.attributes.k8s.pod.name resource.k8s.pod.name k8s.pod.name pod container.id host.name resource.attributes.host.name resource.host.name host.hostname hostname host");

        private final String names;

        Part(String names) {
            this.names = names;
        }
    }

    /** A part of one event, and the field that it is in. */
    public record Found(String field, Object value) {}

    private final Map<String, Leaf> leaves = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Part, List<Leaf>> candidates = new EnumMap<>(Part.class);

    public EventFields(List<Result.Column> columns, String timeField) {
        Leaf.of(columns).forEach(leaf -> leaves.putIfAbsent(leaf.name(), leaf));
        for (Part part : Part.values()) {
            candidates.put(
                    part,
                    Stream.concat(
                                    Stream.of(timeField).filter(name -> part == Part.TIME),
                                    Stream.of(part.names.split(" ")))
                            .distinct()
                            .flatMap(name -> Stream.ofNullable(leaf(name)))
                            .toList());
        }
    }

    /** The field with this name, which may lie inside an object whose members are not known. */
    @Nullable
    Leaf leaf(String name) {
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            Leaf leaf = leaves.get(name.substring(0, end));
            if (leaf != null && (end == name.length() || leaf.type() instanceof Type.Document)) {
                return end == name.length() ? leaf : leaf.below(name.substring(end + 1), Type.Document.JSON);
            }
        }
        return null;
    }

    Set<String> names() {
        return leaves.keySet();
    }

    /** The field that orders the rows if they are events, which have a time and a message; otherwise null. */
    public @Nullable String timeOfEvents() {
        return candidates(Part.MESSAGE).stream().noneMatch(leaf -> leaf.type().isString())
                ? null
                : candidates(Part.TIME).stream()
                        .filter(leaf -> leaf.type().isTimestamp())
                        .map(Leaf::name)
                        .findFirst()
                        .orElse(null);
    }

    List<Leaf> candidates(Part part) {
        return Objects.requireNonNull(candidates.get(part));
    }

    /** Each row is looked at by itself, since the indices of one source may follow different conventions. */
    public @Nullable Found find(Part part, @Nullable Object[] row) {
        for (Leaf leaf : candidates(part)) {
            Object value = leaf.in(row);
            if (value != null && !(value instanceof Map<?, ?>)) {
                return new Found(leaf.name(), value);
            }
        }
        return null;
    }
}
