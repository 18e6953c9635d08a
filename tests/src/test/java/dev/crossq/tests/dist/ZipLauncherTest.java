package dev.crossq.tests.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crossq.dist.node.Admin;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeException;
import dev.crossq.dist.node.NodeLauncher;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.dist.node.Server;
import dev.crossq.dist.node.ZipLauncher;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ZipLauncherTest {
    private static final NodeLauncher LAUNCHER = new ZipLauncher(message -> {});

    /** The release that starts quickest. */
    private static NodeSpec spec() {
        return NodeSpec.of("probe", LAUNCHER.canRun(Server.OPENSEARCH_2) ? Server.OPENSEARCH_2 : Server.OPENSEARCH_3);
    }

    @Test
    void closingStopsTheNodeAndDeletesItsFiles() {
        Admin admin;
        Path home;
        try (Node node = LAUNCHER.start(spec())) {
            admin = new Admin(node.endpoint());
            home = Path.of(admin.send("GET", "/_nodes/settings", null)
                    .findValue("home")
                    .asText());
            assertThat(home).isDirectory();
        }
        assertThat(home.getParent()).doesNotExist();
        assertThatThrownBy(() -> admin.send("GET", "/", null)).isInstanceOf(NodeException.class);
    }

    @Test
    void aNodeThatCannotStartSaysWhy() {
        try (Node node = LAUNCHER.start(spec().withSetting("no.such.setting", "1"))) {
            assertThatThrownBy(node::endpoint).hasMessageContainingAll("did not start", "no.such.setting");
        }
    }
}
