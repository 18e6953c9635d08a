package dev.crossq.tests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An index that a test reads. It has one shard and no replica unless its settings say otherwise. */
public final class Index {
    private static final Pattern COUNTER = Pattern.compile("\\$\\{i(?:([%/])(\\d+))?}");

    private final String name;
    private final ObjectNode settings = Json.object().put("number_of_shards", 1).put("number_of_replicas", 0);
    private final ObjectNode mappings = Json.object();
    private final ObjectNode aliases = Json.object();
    private final List<String> documents = new ArrayList<>();
    private final Set<URI> loadedInto = new HashSet<>();

    public Index(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Its name and its aliases. */
    public List<String> names() {
        return Stream.concat(Stream.of(name), aliases.propertyStream().map(Map.Entry::getKey))
                .toList();
    }

    /** The mapping's properties, where {@code "n": "long"} is short for {@code "n": {"type": "long"}}. */
    public Index fields(String json) {
        ObjectNode properties = mappings.withObjectProperty("properties");
        object(json)
                .forEachEntry(
                        (field, type) -> properties.set(field, type.isTextual() ? Json.object("type", type) : type));
        return this;
    }

    /** Any members of {@code mappings}, such as {@code dynamic}. */
    public Index mappings(String json) {
        mappings.setAll(object(json));
        return this;
    }

    public Index settings(String json) {
        settings.setAll(object(json));
        return this;
    }

    public Index alias(String alias) {
        aliases.putObject(alias);
        return this;
    }

    /** One document a line. Ids count from 0. */
    public Index documents(String lines) {
        lines.lines().filter(line -> !line.isBlank()).forEach(documents::add);
        return this;
    }

    public Index generate(int count, IntFunction<String> document) {
        IntStream.range(0, count).mapToObj(document).forEach(documents::add);
        return this;
    }

    /** Documents from a template with {@code ${i}}, {@code ${i%7}} or {@code ${i/7}} in it. */
    public Index generate(int count, String template) {
        return generate(
                count,
                i -> COUNTER.matcher(template).replaceAll(counter -> {
                    int operand = counter.group(1) == null ? 1 : Integer.parseInt(counter.group(2));
                    return String.valueOf("%".equals(counter.group(1)) ? i % operand : i / operand);
                }));
    }

    /** Changes whenever its content does. */
    public String fingerprint() {
        return UUID.nameUUIDFromBytes((definition() + documents).getBytes(UTF_8))
                .toString();
    }

    public Index load(TestCluster... clusters) {
        for (TestCluster cluster : clusters) {
            load(cluster.admin());
        }
        return this;
    }

    /** Creates it, unless the cluster already holds this very content. A lock keeps other test runs out meanwhile. */
    public void load(Admin admin) {
        synchronized (Index.class) {
            if (loadedInto.contains(admin.endpoint())) {
                return;
            }
            Path lock = Path.of(
                    System.getProperty("java.io.tmpdir"),
                    "crossq-fixtures-" + System.getProperty("user.name") + ".lock");
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                loadIfChanged(admin);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            loadedInto.add(admin.endpoint());
        }
    }

    private void loadIfChanged(Admin admin) {
        String fingerprint = fingerprint();
        String path = "/" + name;
        Admin.Reply present = admin.call("GET", path + "/_mapping?filter_path=*.mappings._meta", null);
        if (Json.text(present.body()).contains(fingerprint)) {
            return;
        }
        if (present.status() == 200) {
            if (present.body().findValue("spec") == null) {
                throw new IllegalStateException(
                        admin.endpoint() + path + " was not made by a test; choose another name");
            }
            admin.send("DELETE", path, null);
        }
        mappings.putObject("_meta").put("spec", "loading");
        String definition = definition();
        mappings.remove("_meta");
        admin.send("PUT", path, definition);
        admin.addDocuments(name, documents.iterator());
        admin.send("PUT", path + "/_mapping", "{\"_meta\": {\"spec\": \"" + fingerprint + "\"}}");
    }

    private String definition() {
        return Json.text(Json.object("settings", settings)
                .<ObjectNode>set("mappings", mappings)
                .set("aliases", aliases));
    }

    private static ObjectNode object(String json) {
        try {
            return (ObjectNode) Json.parse(json);
        } catch (IOException e) {
            throw new IllegalArgumentException("not a JSON object: " + json, e);
        }
    }
}
