package dev.crossq.dist.node;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A single-node cluster to start.
 *
 * @param settings the lines of its YAML file
 * @param files text files to add, by their path below its {@code config} folder
 * @param plugins the Maven coordinates ({@code group:artifact:version}) of plugin zips
 */
public record NodeSpec(
        String name,
        Server server,
        int heapMegabytes,
        Map<String, String> settings,
        Map<String, String> files,
        List<String> plugins) {
    public static NodeSpec of(String name, Server server) {
        NodeSpec spec = new NodeSpec(
                name,
                server,
                512,
                Map.of(
                        "cluster.name",
                        name,
                        "node.name",
                        name,
                        "discovery.type",
                        "single-node",
                        "cluster.routing.allocation.disk.threshold_enabled",
                        "false"),
                Map.of(),
                List.of());
        return server.isOpenSearch() ? spec : spec.withSetting("xpack.security.enabled", "false");
    }

    public NodeSpec withHeap(int megabytes) {
        return new NodeSpec(name, server, megabytes, settings, files, plugins);
    }

    public NodeSpec withSetting(String key, String value) {
        return new NodeSpec(name, server, heapMegabytes, with(settings, key, value), files, plugins);
    }

    public NodeSpec withFile(String path, String text) {
        return new NodeSpec(name, server, heapMegabytes, settings, with(files, path, text), plugins);
    }

    public NodeSpec withPlugin(String coordinates) {
        return new NodeSpec(
                name,
                server,
                heapMegabytes,
                settings,
                files,
                Stream.concat(plugins.stream(), Stream.of(coordinates)).toList());
    }

    private static Map<String, String> with(Map<String, String> map, String key, String value) {
        Map<String, String> more = new TreeMap<>(map);
        more.put(key, value);
        return more;
    }
}
