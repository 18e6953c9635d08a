package dev.crossq.dist.node;

import java.net.URI;

/** A running node. It stops, and its data is deleted, when it is closed or this process ends. */
public interface Node extends AutoCloseable {
    /** Waits until it listens, and gives the {@code host:port} of its HTTP API. */
    String httpAddress();

    /** Waits until it listens, and gives the {@code host:port} at which other nodes reach it. */
    String transportAddress();

    default URI endpoint() {
        return URI.create("http://" + httpAddress());
    }

    /** Makes {@code remote} searchable from this node as {@code alias:index}. */
    default void link(String alias, Node remote) {
        new Admin(endpoint()).send("PUT", "/_cluster/settings", """
                {"persistent": {"cluster.remote.%s.mode": "proxy", "cluster.remote.%s.proxy_address": "%s"}}
                """.formatted(alias, alias, remote.transportAddress()));
    }

    @Override
    void close();
}
