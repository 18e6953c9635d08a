package dev.crossq.dist.node;

/** A way to get nodes. */
public interface NodeLauncher {
    boolean canRun(Server server);

    /** Returns before the node listens, so that several can start side by side. */
    Node start(NodeSpec spec);

    default Server newestOpenSearch() {
        return canRun(Server.OPENSEARCH_3) ? Server.OPENSEARCH_3 : Server.OPENSEARCH_2;
    }
}
