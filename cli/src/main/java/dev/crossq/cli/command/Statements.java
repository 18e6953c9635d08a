package dev.crossq.cli.command;

import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.StatementText;
import dev.crossq.cli.run.Script;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.grammar.Language;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The statements of every {@code -q} or {@code --file} in turn, or else of stdin. */
final class Statements implements AutoCloseable {
    private final Deque<Script> scripts = new ArrayDeque<>();
    private boolean readsStdin;
    private boolean gaveNone = true;

    /** Opens every file at once, so that a wrong name stops the run before it begins. */
    Statements(Settings settings, Host host) {
        Language language = settings.language();
        for (Value query : settings.all(Flag.QUERY)) {
            scripts.add(Script.ofText(query.text(), language));
        }
        for (Value file : settings.all(Flag.FILE)) {
            readsStdin |= file.text().equals("-");
            scripts.add(
                    file.text().equals("-")
                            ? Script.ofStdin(host.in(), language)
                            : Script.ofFile(file.asPath(host), language));
        }
        if (scripts.isEmpty()) {
            readsStdin = true;
            scripts.add(Script.ofStdin(host.in(), language));
        }
    }

    boolean gaveNone() {
        return gaveNone;
    }

    boolean readsStdin() {
        return readsStdin;
    }

    @Nullable
    StatementText next() {
        while (!scripts.isEmpty()) {
            StatementText source = scripts.getFirst().next();
            if (source != null) {
                gaveNone = false;
                return source;
            }
            scripts.removeFirst().close();
        }
        return null;
    }

    @Override
    public void close() {
        scripts.forEach(Script::close);
    }
}
