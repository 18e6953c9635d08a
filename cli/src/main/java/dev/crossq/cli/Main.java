package dev.crossq.cli;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Listener;
import dev.crossq.ccs.schema.RemoteSchemaMode;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Messages;
import dev.crossq.cli.host.Source;
import dev.crossq.cli.output.Format;
import dev.crossq.cli.output.RowWriter;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.settings.Arguments;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Layer;
import dev.crossq.cli.settings.Value;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.Result;
import dev.crossq.engine.Session;
import dev.crossq.engine.SessionSettings;
import dev.crossq.engine.StatementOptions;
import dev.crossq.grammar.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(List.of(arguments), Host.ofProcess()));
    }

    /** Runs the command inside this process, as if the streams were pipes, and gives its exit status. */
    public static int run(
            List<String> arguments,
            Map<String, String> environment,
            InputStream in,
            OutputStream out,
            OutputStream err) {
        return run(arguments, Host.of(environment, in, out, err));
    }

    /** The command's flags and help, for the man page and completion scripts. */
    public static CommandSpec commandSpec() {
        return Arguments.spec();
    }

    private static int run(List<String> arguments, Host host) {
        Messages messages = new Messages(host);
        Source source = null;
        try {
            Layer flags = Arguments.parse(arguments).flags();
            if (flags.get(Flag.VERSION).isPresent()) {
                host.out().write((Arguments.VERSION + "\n").getBytes(StandardCharsets.UTF_8));
                return 0;
            }
            StatementOptions d = StatementOptions.DEFAULTS;
            Map<String, String> parameters = new HashMap<>();
            flags.all(Flag.PARAM)
                    .forEach(p -> parameters.put(
                            p.asPair().getKey(), p.asPair().getValue().text()));
            StatementOptions options = new StatementOptions(
                    flags.get(Flag.LANGUAGE)
                            .map(v -> v.asChoice(Language.values()))
                            .orElse(null),
                    parameters,
                    List.of(),
                    flags.get(Flag.TIMEZONE).map(Value::asZone).orElse(d.zone()),
                    flags.get(Flag.REMOTE_SCHEMA)
                            .map(v -> v.asChoice(RemoteSchemaMode.values()))
                            .orElse(d.remoteSchema()),
                    flags.get(Flag.EXPLAIN).isPresent(),
                    flags.get(Flag.NO_PUSHDOWN).isEmpty(),
                    flags.get(Flag.APPROXIMATE).isPresent(),
                    flags.get(Flag.PAGE_SIZE).map(Value::asCount).orElse(null),
                    d.keepAlive(),
                    null,
                    d.fetchLimit(),
                    null);
            Listener listener = new Listener() {
                @Override
                public void warning(String message) {
                    messages.warning(message);
                }
            };
            try (Session session = new Session(SessionSettings.of(
                    URI.create(flags.get(Flag.ENDPOINT).map(Value::text).orElse("http://localhost:9200"))))) {
                for (Value query : flags.all(Flag.QUERY)) {
                    source = Source.of(query.text());
                    try (Activity activity = new Activity(listener, false);
                            Result result = session.execute(query.text(), options, activity)) {
                        RowWriter writer = flags.get(Flag.FORMAT)
                                .map(v -> v.asChoice(Format.values()))
                                .orElse(Format.TABLE)
                                .writer(result, Style.plain(options.zone()), host.out());
                        for (List<@Nullable Object[]> rows = result.next(); rows != null; rows = result.next()) {
                            writer.write(rows);
                        }
                        writer.finish(List.of());
                    }
                }
            }
            return 0;
        } catch (IOException | RuntimeException e) {
            messages.setVerbose(!(e instanceof QueryException));
            messages.error(Failures.of(e), source);
            return ExitStatus.of(Failures.of(e)).code();
        }
    }
}
