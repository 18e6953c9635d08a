package dev.crossq.cli.settings;

import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.Credentials;
import dev.crossq.ccs.Flavor;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Prompt;
import dev.crossq.engine.FileSettings;
import dev.crossq.engine.QueryException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns settings into one endpoint and its credentials. No error here quotes a secret. */
final class Connector {
    static final Value LOCAL = Value.of("http://localhost:9200", "--endpoint");
    private static final List<Flag> AUTHENTICATIONS = List.of(Flag.USER, Flag.API_KEY, Flag.TOKEN, Flag.AWS_AUTH);

    private static final Pattern HEADER = Pattern.compile("([\\w!#$%&'*+.^`|~-]+):([\\t -~]+)");
    private static final Pattern OWN_HEADERS =
            Pattern.compile("(?i)accept(-encoding)?|content-(type|length|encoding)|transfer-encoding");

    private final Settings settings;
    private final Host host;
    private final Prompt prompt;
    private final Value endpoint;
    private final String scheme;
    private final String userInfo;
    private final String address;

    Connector(Settings settings, Host host, Prompt prompt) {
        this.settings = settings;
        this.host = host;
        this.prompt = prompt;
        this.endpoint = settings.get(Flag.ENDPOINT).orElse(LOCAL);
        String url = CloudId.url(endpoint).orElse(endpoint.text().strip());
        int schemeEnd = url.indexOf("://");
        String rest = schemeEnd < 0 ? url : url.substring(schemeEnd + 3);
        this.scheme = url.substring(0, Math.max(0, schemeEnd)).toLowerCase(Locale.ROOT);
        this.userInfo = rest.substring(0, Math.max(0, rest.lastIndexOf('@')));
        this.address = rest.substring(rest.lastIndexOf('@') + 1);
    }

    ConnectionSettings connection() {
        ConnectionSettings standard = ConnectionSettings.of(uri(false));
        ConnectionSettings.Tls tls = new ConnectionSettings.Tls(
                readable(Flag.CA_CERT), readable(Flag.CERT), readable(Flag.KEY), settings.isOn(Flag.INSECURE));
        Credentials credentials = credentials();
        Map<String, String> headers = headers(credentials);
        boolean secured = tls.insecure()
                || tls.caCertificate() != null
                || tls.certificate() != null
                || !headers.isEmpty()
                || !(credentials instanceof Credentials.None);
        return new ConnectionSettings(
                uri(secured),
                credentials,
                headers,
                tls,
                settings.get(Flag.FLAVOR)
                        .map(value -> value.asChoice(Flavor.values()))
                        .orElse(null),
                settings.get(Flag.TIMEOUT).map(Value::asPositiveDuration).orElse(standard.timeout()),
                settings.get(Flag.CONCURRENCY)
                        .map(value -> (int) value.asNumber(1, 256))
                        .orElse(standard.concurrency()));
    }

    /** A profile that signs for the cluster is the cluster's credential, so files do not get it. */
    FileSettings files() {
        String profile = text(Flag.S3_PROFILE);
        return new FileSettings(
                settings.get(Flag.TIMEOUT).map(Value::asPositiveDuration).orElse(FileSettings.DEFAULT.timeout()),
                readable(Flag.FILE_CA_CERT),
                text(Flag.S3_ENDPOINT),
                text(Flag.AWS_REGION),
                profile != null || settings.isOn(Flag.AWS_AUTH) ? profile : text(Flag.AWS_PROFILE),
                settings.isOn(Flag.S3_ANONYMOUS));
    }

    /** With no scheme, credentials are never sent in the clear, and a bare host has the usual port. */
    private URI uri(boolean secured) {
        String chosen = !scheme.isEmpty() ? scheme : secured || address.endsWith(":443") ? "https" : "http";
        try {
            boolean bare = scheme.isEmpty() && address.matches("[\\w.-]+") && !settings.isOn(Flag.AWS_AUTH);
            URI uri = new URI(chosen + "://" + address + (bare ? ":9200" : ""));
            if ((chosen.equals("http") || chosen.equals("https"))
                    && uri.getRawAuthority() != null
                    && uri.getPort() <= 0xFFFF
                    && (uri.getHost() != null || uri.getRawAuthority().matches("[\\w.-]+(:\\d{1,5})?"))
                    && uri.getRawQuery() == null
                    && uri.getRawFragment() == null) {
                return uri;
            }
        } catch (URISyntaxException e) {
            throw notUrl();
        }
        throw notUrl();
    }

    private QueryException notUrl() {
        return Value.of((scheme.isEmpty() ? "" : scheme + "://") + address, endpoint.origin())
                .invalid("a URL such as https://search.example.com:9200");
    }

    private @Nullable Path readable(Flag flag) {
        Path file = settings.path(flag).orElse(null);
        if (file != null && !Files.isReadable(file)) {
            throw QueryException.invalid(settings.get(flag).orElseThrow().origin() + ": cannot read " + file);
        }
        return file;
    }

    /** The strongest layer that says how to sign in decides it. */
    private Credentials credentials() {
        for (Layer layer : settings.layers()) {
            List<Flag> given = new ArrayList<>(AUTHENTICATIONS);
            given.removeIf(flag -> layer.get(flag).isEmpty() || (flag.isSwitch() && !settings.isOn(flag)));
            if (given.size() > 1) {
                throw QueryException.invalid(
                        layer.get(given.get(0)).orElseThrow().origin() + " and "
                                + layer.get(given.get(1)).orElseThrow().origin()
                                + " are two ways to sign in; give one");
            }
            if (!given.isEmpty()) {
                Value value = layer.get(given.get(0)).orElseThrow();
                return switch (given.get(0)) {
                    case USER -> basic(value.text(), UnaryOperator.identity());
                    case API_KEY -> new Credentials.ApiKey(reveal(value).strip());
                    case TOKEN -> new Credentials.Bearer(reveal(value).strip());
                    default ->
                        new Credentials.Aws(text(Flag.AWS_REGION), text(Flag.AWS_SERVICE), text(Flag.AWS_PROFILE));
                };
            }
            if (!userInfo.isEmpty() && layer.get(Flag.ENDPOINT).isPresent()) {
                return basic(userInfo, this::decode);
            }
        }
        return new Credentials.None();
    }

    /** Of two with one name, the stronger layer's stands. A value may hold several, one on each line. */
    private Map<String, String> headers(Credentials credentials) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Value given : settings.all(Flag.HTTP_HEADER)) {
            for (String line : reveal(given).strip().split("\\R", -1)) {
                Matcher header = HEADER.matcher(line.strip());
                if (!header.matches()) {
                    throw QueryException.invalid(
                            given.origin() + ": expected a header such as 'X-Tenant: blue', in ASCII");
                }
                String name = header.group(1);
                if (OWN_HEADERS.matcher(name).matches()) {
                    throw QueryException.invalid(given.origin() + ": crossq sets the header " + name + " itself");
                } else if (name.equalsIgnoreCase("Authorization") && !(credentials instanceof Credentials.None)) {
                    throw QueryException.invalid(
                            given.origin() + ": an Authorization header is a second way to sign in; give one");
                }
                headers.put(name, header.group(2).strip());
            }
        }
        return headers;
    }

    private String decode(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw QueryException.invalid(endpoint.origin() + ": write a % in the URL's user or password as %25");
        }
    }

    private Credentials basic(String given, UnaryOperator<String> decode) {
        String[] parts = given.split(":", 2);
        String user = decode.apply(parts[0]);
        return new Credentials.Basic(user, parts.length == 2 ? decode.apply(parts[1]) : password(user));
    }

    private String password(String user) {
        return settings.layers().stream()
                .filter(layer -> layer.get(Flag.USER)
                        .map(named -> named.text().equals(user))
                        .orElse(true))
                .flatMap(layer -> layer.get(Flag.PASSWORD).stream())
                .findFirst()
                .map(this::reveal)
                .or(() -> prompt.secret("Password for " + user + " at " + address + ": "))
                .orElseThrow(() -> QueryException.invalid(
                        null,
                        "no password for " + user + " at " + address + ", and no terminal to ask on",
                        "set CROSSQ_PASSWORD for the main endpoint, or password-env or password-command in a profile"));
    }

    private String reveal(Value secret) {
        return switch (secret.kind()) {
            case LITERAL -> secret.text();
            case VARIABLE ->
                host.variable(secret.text())
                        .orElseThrow(() -> QueryException.invalid(
                                secret.origin() + ": the variable " + secret.text() + " is not set"));
            case COMMAND -> firstLineOf(secret);
        };
    }

    private String firstLineOf(Value command) {
        ProcessBuilder builder = host.command(command.text()).redirectOutput(ProcessBuilder.Redirect.PIPE);
        if (host.inDevice() != Host.Device.TERMINAL) {
            builder.redirectInput(ProcessBuilder.Redirect.PIPE); // Stdin may hold statements.
        }
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String line = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .findFirst()
                    .orElse("");
            int status = process.onExit().join().exitValue();
            if (status != 0 || line.isEmpty()) {
                throw QueryException.invalid(command.origin() + ": the command "
                        + (status != 0 ? "exited with status " + status : "printed nothing"));
            }
            return line;
        } catch (IOException e) {
            throw QueryException.invalid(command.origin() + ": " + Failures.reason(e));
        }
    }

    private @Nullable String text(Flag flag) {
        return settings.get(flag).map(Value::text).orElse(null);
    }
}
