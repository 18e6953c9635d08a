package dev.crossq.cli.settings;

import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Prompt;
import dev.crossq.cli.output.Format;
import dev.crossq.engine.IndexTrust;
import dev.crossq.engine.InputOptions;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.SourceOptions;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.analysis.TimeRange;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.engine.type.Conversions;
import dev.crossq.grammar.Language;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings in force: flags, then variables, then a profile, then the config file's top level. Immutable. */
public final class Settings {
    private final Host host;
    private final Config config;
    private final Layer flags;

    /** What lies below the flags, the strongest first. */
    private final List<Layer> below;

    private final @Nullable String profileName;

    private Settings(Host host, Config config, Layer flags, List<Layer> below, @Nullable String profileName) {
        this.host = host;
        this.config = config;
        this.flags = flags;
        this.below = below;
        this.profileName = profileName;
    }

    private Settings(Settings base, Layer flags) {
        this(base.host, base.config, flags, base.below, base.profileName);
    }

    public static Settings load(Layer flags, Host host) {
        Layer variables = Layer.ofVariables(host);
        Config config = Config.load(host, flags.get(Flag.CONFIG).or(() -> variables.get(Flag.CONFIG)));
        Optional<Value> asked = flags.get(Flag.PROFILE).or(() -> variables.get(Flag.PROFILE));
        Value name = asked.orElse(config.defaultProfile());
        Layer stored = name == null ? config.defaults() : config.profile(name);
        // With no endpoint, the top level and a profile that is asked for by name lend their credentials to any.
        Optional<Value> home = stored.get(Flag.ENDPOINT)
                .or(() -> Optional.of(Connector.LOCAL).filter(local -> name != null && asked.isEmpty()));
        Predicate<Layer> elsewhere = layer -> home.isPresent()
                && layer.get(Flag.ENDPOINT)
                        .filter(endpoint -> !sameUrl(endpoint, home.get()))
                        .isPresent();
        boolean byFlag = flags.get(Flag.PROFILE).isPresent();
        boolean away = elsewhere.test(flags.get(Flag.ENDPOINT).isPresent() || byFlag ? flags : variables);

        List<Layer> below = new ArrayList<>();
        if (byFlag && !away) {
            // The variables only fill in what the profile's connection lacks, and not if they are another endpoint's.
            below.addAll(List.of(variables.withoutConnection(), stored));
            if (!elsewhere.test(variables)) {
                below.add(variables.without(flag -> flag.scope() != Flag.Scope.CONNECTION));
            }
        } else {
            below.addAll(List.of(
                    variables,
                    away ? stored.withoutConnection().without(flag -> name != null && flag == Flag.CLUSTER) : stored));
        }
        if (name != null) {
            below.add(config.defaults().withoutConnection());
        }
        return new Settings(host, config, flags, below, name == null || away ? null : name.text());
    }

    private static boolean sameUrl(Value a, Value b) {
        return (a.text() + "/").startsWith(b.text()) && (b.text() + "/").startsWith(a.text());
    }

    /** The same options on another connection, a profile or a URL, which gets none of this one's credentials. */
    public Settings connectedTo(Value target) {
        boolean url =
                !config.profiles().containsKey(target.text()) && target.text().matches(".*[:.].*|localhost");
        Layer options = flags.withoutConnection();
        return new Settings(
                host,
                config,
                url ? options.add(Flag.ENDPOINT, target) : options,
                List.of(
                        Layer.ofVariables(host).withoutConnection(),
                        url ? new Layer() : config.profile(target),
                        config.defaults().withoutConnection()),
                url ? null : target.text());
    }

    /** Sets a flag, or adds to one that may be repeated. */
    public Settings with(Flag flag, Value value) {
        return new Settings(
                this,
                flags.without(other -> other == flag && !flag.isRepeatable()).add(flag, value));
    }

    public Settings without(Flag flag) {
        return new Settings(this, flags.without(flag::equals));
    }

    /** For an answer that is not the user's own statement's, and of which nothing is expected. */
    public Settings withoutChecks() {
        return without(Flag.EXPECT_ROWS).without(Flag.ASSERT);
    }

    /** For a PPL statement that a command has written. */
    public Settings forListing() {
        return withoutChecks()
                .without(Flag.OUTPUT)
                .without(Flag.EXPLAIN)
                .with(Flag.LANGUAGE, Value.of("ppl", "a command"));
    }

    /** What the command line says by itself. */
    public Settings onlyFlags() {
        return new Settings(host, config, flags, List.of(), profileName);
    }

    /** Follows from the latest ten rows, unless another number has been given. A stored table is no format for that. */
    public Settings forTail() {
        Value origin = Value.of("true", "tail");
        Settings following =
                with(Flag.FOLLOW, origin).with(Flag.LATEST, get(Flag.LATEST).orElse(Value.of("10", "tail")));
        return flags.get(Flag.FORMAT).isPresent() ? following : following.with(Flag.FORMAT, Value.of("log", "tail"));
    }

    public Settings withoutTimeRange() {
        return with(Flag.SINCE, Value.of("off", "a command")).with(Flag.UNTIL, Value.of("off", "a command"));
    }

    public Settings withoutParameter(String name) {
        Layer rest = flags.without(Flag.PARAM::equals);
        flags.all(Flag.PARAM).stream()
                .filter(pair -> !parameterName(pair.asPair().getKey()).equals(name))
                .forEach(pair -> rest.add(Flag.PARAM, pair));
        return new Settings(this, rest);
    }

    private static String parameterName(String written) {
        return written.startsWith("$") ? written.substring(1) : written;
    }

    public Optional<Value> get(Flag flag) {
        for (Layer layer : layers()) {
            Optional<Value> value = layer.get(flag);
            if (value.isPresent()) {
                return value;
            }
        }
        return Optional.empty();
    }

    /** Every value of a flag that may be repeated, the weakest first. */
    public List<Value> all(Flag flag) {
        List<Value> all = new ArrayList<>();
        for (Layer layer : layers()) {
            all.addAll(0, layer.all(flag));
        }
        return all;
    }

    public boolean isOn(Flag flag) {
        return get(flag).map(Value::asBoolean).orElse(false);
    }

    public Optional<Path> path(Flag flag) {
        return get(flag).map(value -> value.asPath(host));
    }

    /** The file that the answer goes to. An explanation must not replace it. */
    public Optional<Path> answerFile() {
        return path(Flag.OUTPUT).filter(file -> !isOn(Flag.EXPLAIN));
    }

    /** The time range as it was given, such as "since 1h", or nothing. */
    public String timeRangeText() {
        return Stream.of(Flag.SINCE, Flag.UNTIL)
                .filter(flag -> unlessOff(flag) != null)
                .map(flag -> flag.key() + " " + unlessOff(flag))
                .collect(Collectors.joining(" "));
    }

    /** A row for each profile: its name, its endpoint without credentials, and whether it is the one in use. */
    public List<@Nullable Object[]> profiles() {
        List<@Nullable Object[]> rows = new ArrayList<>();
        config.profiles()
                .forEach((name, profile) -> rows.add(new @Nullable Object[] {
                    name,
                    profile.get(Flag.ENDPOINT)
                            .map(url -> url.text()
                                    .replaceFirst("(?s)^(\\w+://)?.*@", "$1")
                                    .replaceFirst("(?s)\\?.*", ""))
                            .orElse(null),
                    profile.get(Flag.SOURCE).map(Value::text).orElse(null),
                    name.equals(profileName)
                }));
        return rows;
    }

    /** The values of a {@code NAME=VALUE} flag, by name. */
    private Map<String, Value> pairs(Flag flag) {
        Map<String, Value> pairs = new LinkedHashMap<>();
        for (Value value : all(flag)) {
            Map.Entry<String, Value> pair = value.asPair();
            pairs.put(pair.getKey(), pair.getValue());
        }
        return pairs;
    }

    public Optional<String> profileName() {
        return Optional.ofNullable(profileName);
    }

    public Set<String> profileNames() {
        return config.profiles().keySet();
    }

    /** {@code -f}, else the output file's extension, else a stored default. */
    public Format format() {
        Function<Value, Format> parse = value -> value.asChoice(Format.values());
        return flags.get(Flag.FORMAT)
                .map(parse)
                .or(() -> path(Flag.OUTPUT).flatMap(Settings::formatOf))
                .or(() -> get(Flag.FORMAT).map(parse))
                .orElse(isOn(Flag.FOLLOW) ? Format.LOG : Format.TABLE);
    }

    /** An unknown extension says nothing, but some promise a kind of file that a text table is not. */
    private static Optional<Format> formatOf(Path file) {
        if (file.toString().matches("(?is).*\\.(xlsx?|ods|zip|zst|bz2|xz)")) {
            throw QueryException.invalid(
                    null,
                    "cannot write " + file + ": crossq has no such format",
                    "use .csv, .tsv, .json, .ndjson, .md or .parquet; a further .gz compresses");
        }
        return Format.ofFile(file);
    }

    public @Nullable Language language() {
        return get(Flag.LANGUAGE)
                .map(value -> value.asChoice(Language.values()))
                .orElse(null);
    }

    public ZoneId zone() {
        return get(Flag.TIMEZONE).map(Value::asZone).orElse(StatementOptions.DEFAULTS.zone());
    }

    public StatementOptions statementOptions() {
        return statementOptions(StatementOptions.FetchLimit.DEFAULT, IndexTrust.NEVER, null);
    }

    /** {@code fetchLimit} applies unless {@code --max-fetch} is given, and {@code trust} unless {@code --trust-index} is. */
    public StatementOptions statementOptions(
            StatementOptions.FetchLimit fetchLimit, IndexTrust trust, StatementOptions.@Nullable Cursor cursor) {
        StatementOptions standard = StatementOptions.DEFAULTS;
        Map<String, String> parameters = new LinkedHashMap<>();
        pairs(Flag.PARAM).forEach((name, value) -> parameters.put(parameterName(name), value.text()));
        return new StatementOptions(
                language(),
                parameters,
                new InputOptions(
                        get(Flag.INPUT_FORMAT).map(Value::asFileFormat).orElse(null),
                        get(Flag.ENCODING).map(Value::asCharset).orElse(null)),
                all(Flag.ASSERT).stream().map(Value::text).toList(),
                zone(),
                get(Flag.REMOTE_SCHEMA)
                        .map(value -> value.asChoice(RemoteSchemaMode.values()))
                        .orElse(standard.remoteSchema()),
                isOn(Flag.EXPLAIN),
                !isOn(Flag.NO_PUSHDOWN),
                isOn(Flag.APPROXIMATE),
                isOn(Flag.TRUST_INDEX) || isOn(Flag.APPROXIMATE) ? IndexTrust.ALWAYS : trust,
                get(Flag.PAGE_SIZE).map(Value::asCount).orElse(null),
                get(Flag.KEEP_ALIVE)
                        .map(Value::asPositiveDuration)
                        .orElse(cursor == null ? standard.keepAlive() : Duration.ofMinutes(30)),
                get(Flag.DEADLINE).map(Value::asPositiveDuration).orElse(null),
                get(Flag.MAX_FETCH)
                        .map(value -> atMost(value.asNumber(0, Long.MAX_VALUE)))
                        .orElse(fetchLimit),
                cursor,
                sourceOptions());
    }

    public SourceOptions sourceOptions() {
        return new SourceOptions(
                unlessOff(Flag.SOURCE),
                unlessOff(Flag.SINCE),
                unlessOff(Flag.UNTIL),
                Objects.requireNonNullElse(unlessOff(Flag.TIME_FIELD), SourceOptions.NONE.timeField()),
                null);
    }

    /** As it stands at this moment. */
    public TimeRange timeRange() {
        try {
            return TimeRange.of(sourceOptions(), new Conversions(zone(), Instant.now()));
        } catch (QueryException e) {
            String message = String.valueOf(e.getMessage());
            for (Flag flag : List.of(Flag.SINCE, Flag.UNTIL)) {
                message = message.replace(
                        flag.longName(), get(flag).map(Value::origin).orElse(flag.longName()));
            }
            throw QueryException.invalid(null, message, e.problems().get(0).hint());
        }
    }

    public List<String> logColumns() {
        String names = unlessOff(Flag.COLUMNS);
        return names == null ? List.of() : List.of(names.split("\\s*,\\s*"));
    }

    /** An empty value or "off" undoes that of a weaker layer. */
    private @Nullable String unlessOff(Flag flag) {
        return get(flag)
                .map(value -> value.text().strip())
                .filter(text -> !text.isEmpty() && !text.equalsIgnoreCase("off"))
                .orElse(null);
    }

    private static StatementOptions.FetchLimit atMost(long most) {
        return documents -> documents <= most;
    }

    /** Fetches the secrets that the connections need, which may run a command or ask the user. */
    public SessionSettings sessionSettings(Prompt prompt, InputStream stdin) {
        Long memory = get(Flag.MEMORY).map(Value::asBytes).orElse(null);
        Map<String, ConnectionSettings> direct = new LinkedHashMap<>();
        pairs(Flag.CLUSTER).forEach((name, target) -> {
            if (!name.matches("[\\w.-]+")) {
                throw Value.of(name, target.origin()).invalid("a cluster name of letters, digits and ._-");
            }
            direct.put(name, new Connector(connectedTo(target), host, prompt).connection());
        });
        Connector connector = new Connector(this, host, prompt);
        return new SessionSettings(connector.connection(), direct, memory, stdin, connector.files());
    }

    /** The strongest first. */
    List<Layer> layers() {
        List<Layer> layers = new ArrayList<>(below);
        layers.add(0, flags);
        return layers;
    }
}
