package dev.crossq.tests.security;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Activity;
import dev.crossq.ccs.ConnectionSettings.Tls;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.Listener;
import dev.crossq.ccs.http.Authorizer;
import dev.crossq.ccs.http.Call;
import dev.crossq.ccs.http.RetryableException;
import dev.crossq.ccs.http.Transport;
import dev.crossq.dist.node.Node;
import dev.crossq.dist.node.NodeSpec;
import dev.crossq.dist.node.Server;
import dev.crossq.dist.node.ZipLauncher;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** Two nodes with security and TLS on. The second is the first one's remote {@code far}; each has 30 {@code logs} and a window-full of {@code many-logs}. */
final class SecuredPair implements AutoCloseable {
    static final String PASSWORD = "password with/odd@characters";
    private static final String HASH = OpenBSDBCrypt.generate("2a", PASSWORD.toCharArray(), new byte[16], 4);

    final Certified authority = Certified.authority("authority");
    final Tls tls;
    final Node near;
    final Node far;
    private final boolean openSearch;
    private final Transport transport;
    private final Authorizer administrator;

    /** A user whose role grants these rights to the {@code logs} indices of each cluster, and on OpenSearch to {@code masked*} with its {@code hidden*} fields masked. */
    record User(String name, List<String> nearRights, List<String> farRights) {}

    SecuredPair(Server server, Path folder, List<User> users) {
        openSearch = server.isOpenSearch();
        tls = new Tls(Certified.file(folder, authority.certificatePem()), null, null, false);
        Certified admin = authority.issue("admin", "EC");
        transport = new Transport(
                openSearch
                        ? new Tls(
                                tls.caCertificate(),
                                Certified.file(folder, admin.certificatePem() + admin.pkcs8Pem()),
                                null,
                                false)
                        : tls,
                Duration.ofMinutes(2));
        administrator = openSearch
                ? Authorizer.ANONYMOUS
                : Authorizer.of(new Credentials.Basic("admin", PASSWORD), URI.create("https://127.0.0.1"));
        // The certificates name 127.0.0.1, so these nodes are never containers.
        ZipLauncher launcher = new ZipLauncher(System.err::println);
        near = launcher.start(spec("near", server, users, User::nearRights));
        far = launcher.start(spec("far", server, users, User::farRights));
    }

    /** Waits for the nodes, fills them and links them. */
    SecuredPair prepare() {
        for (Node node : List.of(near, far)) {
            awaitSecurity(node);
            for (String index : List.of("logs", "secrets")) {
                send(node, "PUT", "/" + index, """
                        {"settings": {"number_of_shards": 2, "number_of_replicas": 0}, "aliases": {"all-%s": {}},
                         "mappings": {"properties": {"n": {"type": "long"}, "k": {"type": "keyword"}}}}""".formatted(index));
                send(
                        node,
                        "POST",
                        "/" + index + "/_bulk?refresh=true",
                        IntStream.range(0, 30)
                                .mapToObj(n -> "{\"index\":{}}\n{\"n\":%d,\"k\":\"k%d\"}\n".formatted(n, n % 3))
                                .collect(Collectors.joining()));
            }
            send(
                    node,
                    "POST",
                    "/many-logs/_bulk?refresh=true&filter_path=errors",
                    "{\"index\":{}}\n{\"n\":1}\n".repeat(10_001));
        }
        send(near, "PUT", "/_cluster/settings", """
                {"persistent": {"cluster.remote.far": {"mode": "proxy", "proxy_address": "%s"}}}""".formatted(far.transportAddress()));
        return this;
    }

    static URI endpoint(Node node) {
        return URI.create("https://" + node.httpAddress());
    }

    /** A request by the administrator, which must succeed. */
    JsonNode send(Node node, String method, String path, String body) {
        Call call = new Call(
                method,
                URI.create(endpoint(node) + path),
                Map.of("Content-Type", "application/json"),
                body == null ? null : body.getBytes(StandardCharsets.UTF_8));
        return transport.exchange(call, administrator, new Activity(Listener.SILENT, false), reply -> {
            if (!reply.succeeded()) {
                throw new RetryableException(method + " " + path + ": " + reply.text());
            }
            return Json.parse(reply.text());
        });
    }

    private void awaitSecurity(Node node) {
        Activity activity = new Activity(Listener.SILENT, false);
        for (int tries = 600; ; tries--) {
            try {
                if (!openSearch) {
                    send(node, "GET", "/_license", null);
                    return;
                }
                if (send(node, "GET", "/_plugins/_security/health", null)
                        .path("status")
                        .asText()
                        .equals("UP")) {
                    return;
                }
            } catch (RetryableException e) {
                if (tries <= 0) {
                    throw e;
                }
            }
            activity.pause(Duration.ofMillis(200));
        }
    }

    private NodeSpec spec(String name, Server server, List<User> users, Function<User, List<String>> rights) {
        Map<String, List<String>> roles = users.stream().collect(Collectors.toMap(User::name, rights));
        Certified node = authority.issue("node", "RSA");
        NodeSpec spec = NodeSpec.of(name, server)
                .withHeap(384)
                .withFile("ca.pem", authority.certificatePem())
                .withFile("node.pem", node.certificatePem())
                .withFile("node.key", node.pkcs8Pem());
        return openSearch ? withSecurityPlugin(spec, roles) : withXPack(spec, roles);
    }

    /** A line for each user who has rights, from a template of the name and the rights. */
    private static String lines(Map<String, List<String>> roles, String template) {
        return roles.entrySet().stream()
                .filter(role -> !role.getValue().isEmpty())
                .map(role -> template.replace("NAME", role.getKey())
                                .replace("RIGHTS", "['" + String.join("', '", role.getValue()) + "']")
                        + "\n")
                .collect(Collectors.joining());
    }

    private static NodeSpec withSecurityPlugin(NodeSpec plain, Map<String, List<String>> roles) {
        NodeSpec spec = plain.withPlugin("org.opensearch.plugin:opensearch-security:"
                        + plain.server().version() + ".0")
                .withSetting("plugins.security.ssl.http.enabled", "true")
                .withSetting("plugins.security.ssl.transport.enforce_hostname_verification", "false")
                .withSetting("plugins.security.allow_default_init_securityindex", "true")
                .withSetting("plugins.security.nodes_dn", "[CN=node]")
                .withSetting("plugins.security.authcz.admin_dn", "[CN=admin]");
        for (String layer : List.of("plugins.security.ssl.http.", "plugins.security.ssl.transport.")) {
            spec = spec.withSetting(layer + "pemcert_filepath", "node.pem")
                    .withSetting(layer + "pemkey_filepath", "node.key")
                    .withSetting(layer + "pemtrustedcas_filepath", "ca.pem");
        }
        Map<String, String> contents = Map.of(
                "internal_users", lines(roles, "NAME: {hash: '" + HASH + "'}"),
                "roles",
                        lines(
                                roles,
                                "NAME: {index_permissions: [{index_patterns: ['*logs*'], allowed_actions: RIGHTS},"
                                        + " {index_patterns: ['masked*'], allowed_actions: RIGHTS, masked_fields: ['hidden*']}]}"),
                "roles_mapping", lines(roles, "NAME: {users: [NAME]}"),
                "config", """
                    config:
                      dynamic:
                        authc:
                          certificate:
                            order: 0
                            http_enabled: true
                            http_authenticator: {type: clientcert, challenge: false, config: {username_attribute: cn}}
                            authentication_backend: {type: noop}
                          password:
                            order: 1
                            http_enabled: true
                            http_authenticator: {type: basic, challenge: true}
                            authentication_backend: {type: intern}
                    """);
        for (String file : List.of(
                "config",
                "roles",
                "roles_mapping",
                "internal_users",
                "action_groups",
                "tenants",
                "nodes_dn",
                "whitelist",
                "allowlist")) {
            spec = spec.withFile(
                    "opensearch-security/" + file + ".yml",
                    "_meta: {type: " + file.replace("_", "") + ", config_version: 2}\n"
                            + contents.getOrDefault(file, ""));
        }
        return spec;
    }

    private static NodeSpec withXPack(NodeSpec plain, Map<String, List<String>> roles) {
        NodeSpec spec = plain.withSetting("xpack.security.enabled", "true")
                .withFile("users", "admin:" + HASH + "\n" + lines(roles, "NAME:" + HASH))
                .withFile("users_roles", "superuser:admin\n" + lines(roles, "NAME:NAME"))
                .withFile("roles.yml", lines(roles, "NAME:\n  indices: [{names: ['*logs*'], privileges: RIGHTS}]"));
        for (String layer : List.of("xpack.security.http.ssl.", "xpack.security.transport.ssl.")) {
            spec = spec.withSetting(layer + "enabled", "true")
                    .withSetting(layer + "certificate", "node.pem")
                    .withSetting(layer + "key", "node.key")
                    .withSetting(layer + "certificate_authorities", "ca.pem");
        }
        return spec;
    }

    @Override
    public void close() {
        transport.close();
        near.close();
        far.close();
    }
}
