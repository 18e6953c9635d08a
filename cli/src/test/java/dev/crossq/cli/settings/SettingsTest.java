package dev.crossq.cli.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Credentials;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.output.Format;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.session.SessionSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String CONFIG = """
            version: 1
            default-profile: prod
            timezone: Europe/Paris
            format: vertical
            profiles:
              prod:
                endpoint: https://prod.invalid/search
                user: alice
                password: 0123
                timeout: 5s
                clusters:
                  legacy: old
                  open: http://open.invalid
              old:
                endpoint: https://old.invalid
                api-key: old-key
            """;

    @TempDir
    Path folder;

    private final Map<String, String> variables = new HashMap<>();

    private Settings load(String config, String... words) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("crossq")).resolve("config.yaml"), config);
        variables.put("XDG_CONFIG_HOME", folder.toString());
        Invocation arguments = Invocation.parse(List.of(words));
        if (arguments.mistake() != null) {
            throw arguments.mistake();
        }
        return Settings.load(
                arguments.flags(),
                Host.of(
                        variables,
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream()));
    }

    private static SessionSettings session(Settings settings) {
        return settings.sessionSettings(question -> Optional.of("typed"), InputStream.nullInputStream());
    }

    private ConnectionSettings connection(String config, String... words) throws IOException {
        return session(load(config, words)).main();
    }

    @Test
    void flagsBeatVariablesWhichBeatTheFile() throws IOException {
        assertThat(connection(CONFIG).timeout()).hasSeconds(5);
        variables.put("CROSSQ_TIMEOUT", "1m30s");
        assertThat(connection(CONFIG).timeout()).hasSeconds(90);
        assertThat(connection(CONFIG, "--timeout", "1", "--timeout=250ms").timeout())
                .hasMillis(250);
        assertThat(load(CONFIG).zone()).isEqualTo(ZoneId.of("Europe/Paris"));
    }

    @Test
    void anExtensionBeatsAStoredFormatButNotTheFlag() throws IOException {
        assertThat(load(CONFIG, "-o", "x.txt").format()).isEqualTo(Format.VERTICAL);
        assertThat(load(CONFIG, "-o", "x.CSV.gz").format()).isEqualTo(Format.CSV);
        assertThat(load(CONFIG, "-o", "x.csv", "-f", "JSON").format()).isEqualTo(Format.JSON);
    }

    @Test
    void aTextTableIsNeverPassedOffAsASpreadsheet() throws IOException {
        assertThatThrownBy(load("", "-o", "x.XLSX")::format).hasMessageContaining("no such format");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check a.yaml b.yaml  | takes one file
            check a.yaml -f csv  | --format does not go with crossq check
            -f csv check a.yaml  | --format does not go with crossq check
            -q x --junit r.xml   | --junit follows check
            """)
    void aFlagOfTheOtherCommandIsToldApartFromAnUnknownOne(String line, String message) {
        assertThat(Invocation.parse(List.of(line.split(" ")))
                        .mistake()
                        .problems()
                        .toString())
                .contains(message);
    }

    @Test
    void credentialsStayWithTheirEndpoint() throws IOException {
        assertThat(connection(CONFIG).credentials()).isEqualTo(new Credentials.Basic("alice", "0123"));
        assertThat(connection(CONFIG, "-e", "https://other.invalid").credentials())
                .isEqualTo(new Credentials.None());
        assertThat(connection(CONFIG, "-u", "bob").credentials()).isEqualTo(new Credentials.Basic("bob", "typed"));
        variables.put("CROSSQ_PASSWORD", "from-variable");
        SessionSettings session = session(load(CONFIG, "--token", "t"));
        assertThat(session.main().credentials()).isEqualTo(new Credentials.Bearer("t"));
        assertThat(session.directClusters().get("legacy").credentials()).isEqualTo(new Credentials.ApiKey("old-key"));
        assertThat(session.directClusters().get("open").credentials()).isEqualTo(new Credentials.None());
        assertThat(connection("", "-u", "bob").credentials()).isEqualTo(new Credentials.Basic("bob", "from-variable"));
    }

    @Test
    void aProfilesClustersDoNotStandInForAnotherEndpointsRemotes() throws IOException {
        assertThat(session(load(CONFIG, "-e", "https://other.invalid")).directClusters())
                .isEmpty();
        assertThat(session(load(CONFIG, "-e", "https://other.invalid", "-p", "prod"))
                        .directClusters())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CROSSQ_ENDPOINT=https://other.invalid                     | -p prod                                 | prod.invalid  | 0123 | prod
            CROSSQ_ENDPOINT=https://other.invalid CROSSQ_TOKEN=t      | -p prod                                 | prod.invalid  | 0123 | prod
            CROSSQ_TOKEN=t CROSSQ_PASSWORD=x                          | -p prod                                 | prod.invalid  | 0123 | prod
            CROSSQ_ENDPOINT=https://other.invalid CROSSQ_PROFILE=prod | --verbose                               | other.invalid |      |
            CROSSQ_ENDPOINT=https://other.invalid                     | --verbose                               | other.invalid |      |
            CROSSQ_PROFILE=prod                                       | -e https://other.invalid                | other.invalid |      |
            A=b                                                       | -p prod -e https://other.invalid        | other.invalid |      |
            A=b                                                       | -p prod -e http://prod.invalid/search   | prod.invalid  |      |
            CROSSQ_ENDPOINT=https://other.invalid                     | -p prod -e https://prod.invalid/search/ | prod.invalid  | 0123 | prod
            """)
    void aProfilesPasswordGoesToItsEndpointAlone(String set, String line, String host, String password, String name)
            throws IOException {
        for (String pair : set.split(" ", -1)) {
            variables.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
        }
        Settings settings = load(CONFIG, line.split(" "));
        assertThat(session(settings).main().endpoint()).hasHost(host);
        assertThat(session(settings).main().credentials())
                .isEqualTo(password == null ? new Credentials.None() : new Credentials.Basic("alice", password));
        assertThat(settings.profileName().orElse(null)).isEqualTo(name);
    }

    @Test
    void aVariableFillsInAProfileUnlessItBelongsToAnotherEndpoint() throws IOException {
        String config = CONFIG.replace("password: 0123", "");
        variables.put("CROSSQ_PASSWORD", "from-variable");
        assertThat(connection(config, "-p", "prod").credentials())
                .isEqualTo(new Credentials.Basic("alice", "from-variable"));
        variables.put("CROSSQ_ENDPOINT", "https://other.invalid");
        assertThat(connection(config, "-p", "prod").credentials()).isEqualTo(new Credentials.Basic("alice", "typed"));
    }

    @Test
    void aProfileWithNoEndpointLendsItsCredentialsOnlyByName() throws IOException {
        String config = "default-profile: me\nprofiles: {me: {token: t}}";
        assertThat(connection(config, "-e", "https://other.invalid").credentials())
                .isEqualTo(new Credentials.None());
        assertThat(connection(config, "-e", "https://other.invalid", "-p", "me").credentials())
                .isEqualTo(new Credentials.Bearer("t"));
    }

    @Test
    void aUrlGivesUpItsPassword() throws IOException {
        ConnectionSettings connection = connection("", "-e", "https://bob:p%40ss+@host.invalid:9200/es");
        assertThat(connection.endpoint()).hasToString("https://host.invalid:9200/es");
        assertThat(connection.credentials()).isEqualTo(new Credentials.Basic("bob", "p@ss+"));
        assertThatThrownBy(() -> connection("", "-e", "ftp://bob:hunter2@host.invalid"))
                .hasMessageContaining("expected a URL")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void withNoSchemeCredentialsAreEncrypted() throws IOException {
        assertThat(connection("", "-e", "host.invalid").endpoint()).hasToString("http://host.invalid:9200");
        assertThat(connection("", "-e", "host.invalid:9200", "-u", "a:b").endpoint())
                .hasScheme("https");
        assertThat(connection("", "--aws-auth", "host.invalid").endpoint()).hasToString("https://host.invalid");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPasswordComesFromAVariableOrACommand() throws IOException {
        variables.put("PW", "é 1");
        assertThat(connection("user: a\npassword-env: PW").credentials()).isEqualTo(new Credentials.Basic("a", "é 1"));
        assertThat(connection("user: a\npassword-command: echo one; echo two").credentials())
                .isEqualTo(new Credentials.Basic("a", "one"));
        assertThatThrownBy(() -> connection("user: a\npassword-command: exit 7"))
                .hasMessageEndingWith("line 2: password-command: the command exited with status 7");
    }

    @Test
    void aFileSavedOnWindowsReadsTheSame() throws IOException {
        assertThat(connection("\uFEFF# mine\r\n\r\n"
                        + CONFIG.replace("\n", "\r\n").replace("default-profile", "Default_Profile")))
                .isEqualTo(connection(CONFIG));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            profiles:~  a:~    endpiont: x | line 3: unknown key 'endpiont'
            user: a~user: b                | line 2: 'user' is given twice
            ~timeout: soon                 | line 2: timeout: expected a duration
            version: 2~new-key: x          | needs a newer crossq
            default-profile: x             | no profile 'x'
            password: *hunter2             | line 1: not valid YAML
            password: !hunter2             | line 1: password has no value
            user: a~token: hunter2         | two ways to sign in
            """)
    void aMistakeIsNamedWithItsLine(String config, String message) {
        assertThatThrownBy(() -> connection(config.replace('~', '\n')))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void valuesAreTakenAsTheyAre() throws IOException {
        StatementOptions options = load(
                        "",
                        "--param",
                        "a=x=${HOME}",
                        "--param",
                        "b=",
                        "--assert",
                        "@timestamp > '1'",
                        "--max-fetch",
                        "1,000",
                        "-q",
                        "check")
                .statementOptions();
        assertThat(options.parameters()).isEqualTo(Map.of("a", "x=${HOME}", "b", ""));
        assertThat(options.assertions()).containsExactly("@timestamp > '1'");
        assertThat(List.of(
                        options.fetchLimit().allows(1000), options.fetchLimit().allows(1001)))
                .containsExactly(true, false);
    }

    @Test
    void anUnknownFlagGetsASuggestionAndKeepsItsValueToItself() {
        QueryException.Problem problem = Invocation.parse(List.of("--apikey=hunter2"))
                .mistake()
                .problems()
                .get(0);
        assertThat(problem)
                .isEqualTo(new QueryException.Problem("unknown flag '--apikey'", null, "did you mean '--api-key'?"));
    }

    @Test
    void aCloudIdIsAnEndpointAndGetsNoOtherProfilesCredentials() throws IOException {
        String id = "logs:"
                + Base64.getEncoder()
                        .encodeToString("eu.cloud.invalid:9243$abc123$def456".getBytes(StandardCharsets.UTF_8));
        for (String flag : List.of("--cloud-id", "-e")) {
            ConnectionSettings connection = connection(CONFIG, flag, id);
            assertThat(connection.endpoint()).hasToString("https://abc123.eu.cloud.invalid:9243");
            assertThat(connection.credentials()).isInstanceOf(Credentials.None.class);
        }
        assertThat(connection("version: 1\ncloud-id: '" + id + "'\n").endpoint())
                .hasHost("abc123.eu.cloud.invalid");
        assertThatThrownBy(() -> connection(CONFIG, "--cloud-id", "logs:cut"))
                .hasMessageContaining("expected a Cloud ID");
    }

    @Test
    void headersComeFromEveryLayerAndStayWithTheirEndpoint() throws IOException {
        String config = """
            version: 1
            endpoint: https://prod.invalid
            http-header: ['X-Tenant: blue', 'X-Team: ops']
            http-header-env: COOKIE
            """;
        variables.put("COOKIE", "Cookie: a=b; c=d");
        SessionSettings session =
                session(load(config, "--http-header", "x-tenant:red", "--cluster", "other=other.invalid"));
        assertThat(session.main().headers())
                .containsOnly(
                        Map.entry("X-Tenant", "red"), Map.entry("X-Team", "ops"), Map.entry("Cookie", "a=b; c=d"));
        assertThat(session.directClusters().get("other").headers()).isEmpty();
        assertThat(connection(config, "-e", "https://other.invalid").headers()).isEmpty();
        assertThat(connection(config, "-e", "other.invalid", "--http-header", "A: b")
                        .endpoint())
                .hasScheme("https");
    }

    @ParameterizedTest
    @CsvSource({
        "hunter2, expected a header",
        "Bad Name: hunter2, expected a header",
        "Content-Length: hunter2, itself",
        "Authorization: hunter2, second way"
    })
    void aBadHeaderIsRefusedWithoutQuotingIt(String header, String message) {
        assertThatThrownBy(() -> connection(CONFIG, "--http-header", header))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }
}
