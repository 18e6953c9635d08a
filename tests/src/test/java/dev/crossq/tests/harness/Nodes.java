package dev.crossq.tests.harness;

import dev.crossq.dist.node.NodeLauncher;
import dev.crossq.dist.node.ZipLauncher;

/** Where tests get nodes of their own. */
public final class Nodes {
    /** Docker if an engine answers, unless {@code -Dcrossq.test.docker=false}. */
    public static final NodeLauncher LAUNCHER =
            Boolean.parseBoolean(System.getProperty("crossq.test.docker", "true")) && DockerLauncher.isAvailable()
                    ? new DockerLauncher()
                    : new ZipLauncher(System.err::println);

    private Nodes() {}
}
