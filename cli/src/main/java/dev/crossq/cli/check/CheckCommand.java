package dev.crossq.cli.check;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.ExitStatus;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Paint;
import dev.crossq.cli.host.Prompt;
import dev.crossq.cli.output.Destination;
import dev.crossq.cli.run.Outcome;
import dev.crossq.cli.run.Runner;
import dev.crossq.cli.run.WaitPolicy;
import dev.crossq.cli.settings.Flag;
import dev.crossq.cli.settings.Invocation;
import dev.crossq.cli.settings.Settings;
import dev.crossq.cli.settings.Value;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Runs a checks file. The report is written before each check, with an error for all that have not run, so that it is
 * true even if the process is killed.
 */
public final class CheckCommand {
    private final Context context;
    private final String file;
    private final Optional<Value> report;
    private final PrintStream out;
    private final Paint paint;
    private final Map<String, Session> sessions = new HashMap<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    public CheckCommand(Invocation invocation, Context context) {
        this.context = context;
        this.file = invocation.operands().stream().findFirst().orElse("checks");
        this.report = invocation.flags().get(Flag.JUNIT);
        this.out = new PrintStream(context.host().out(), true, StandardCharsets.UTF_8);
        this.paint = context.host().paintFor(context.host().outDevice());
    }

    /** {@code settings} may fail, and that is reported too. */
    public ExitStatus run(Supplier<Settings> settings) {
        if (report.filter(path -> path.text().matches("(?i).*\\.ya?ml")).isPresent()) {
            throw QueryException.invalid(
                    "--junit names the report to write, as in: crossq check checks.yaml --junit report.xml");
        }
        verdicts.add(Verdict.unrun(file, notRun()));
        saveReport(false);
        return context.interrupts().finishing(() -> {
            try {
                return runAll(settings.get());
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                verdicts.clear();
                verdicts.add(Verdict.unrun(file, Failures.of(e)));
                throw e;
            } finally {
                saveReport(true);
            }
        });
    }

    private ExitStatus runAll(Settings base) {
        List<Check> checks = Check.readAll(context.host().path(file));
        checks.forEach(check -> Runner.validate(check.settings(base)));
        verdicts.clear();
        checks.forEach(check -> verdicts.add(Verdict.unrun(check.name(), notRun())));
        WaitPolicy waiting = new WaitPolicy(base, context);
        ExitStatus status = ExitStatus.SUCCESS;
        for (int i = 0; i < checks.size(); i++) {
            saveReport(false);
            Check check = checks.get(i);
            long start = System.nanoTime();
            Outcome outcome = verify(check, check.settings(base), waiting);
            if (outcome.status() == ExitStatus.INTERRUPTED) {
                return ExitStatus.INTERRUPTED;
            }
            verdicts.set(
                    i, new Verdict(check.name(), check.source(), outcome, Duration.ofNanos(System.nanoTime() - start)));
            print(verdicts.get(i));
            status = status.worse(outcome.status());
        }
        long passed = verdicts.stream().filter(Verdict::passed).count();
        long failed = verdicts.stream().filter(Verdict::failed).count();
        out.print(passed + " passed, " + failed + " failed, "
                + Display.count(verdicts.size() - passed - failed, "error") + "\n");
        return status;
    }

    private Outcome verify(Check check, Settings given, WaitPolicy waiting) {
        Settings settings = given.with(Flag.ALLOW_PARTIAL, Value.of("false", file));
        try {
            Session session = sessions.computeIfAbsent(
                    check.profile() == null ? "" : check.profile().text(), unused -> open(settings));
            return new Runner(session, settings, settings.statementOptions(), waiting, context).verify(check.source());
        } catch (QueryException e) {
            return Outcome.of(e);
        }
    }

    private Session open(Settings settings) {
        Session session = new Session(settings.sessionSettings(
                Prompt.of(context.host()), context.host().in()));
        context.interrupts().atEnd(session::close);
        return session;
    }

    private void print(Verdict verdict) {
        String label =
                verdict.passed() ? paint.green("ok   ") : verdict.failed() ? paint.red("FAIL ") : paint.red("ERROR");
        String rows = verdict.outcome().error() == null
                ? Display.count(verdict.outcome().rows(), "row") + ", "
                : "";
        out.print(label + " " + Display.escape(verdict.name())
                + paint.faint(" (" + rows + Display.duration(verdict.time()) + ")") + "\n"
                + verdict.details(paint).indent(6));
    }

    private static QueryException notRun() {
        return QueryException.failed("crossq was stopped before this check ended", null);
    }

    /** A stream cannot be written over, so it gets only the last report. */
    private void saveReport(boolean last) {
        if (report.isEmpty()) {
            return;
        }
        Path path = report.get().asPath(context.host());
        try {
            if (!last
                    && (path.toString().equals("-")
                            || path.startsWith("/dev/stdout")
                            || (Files.exists(path) && !Files.isRegularFile(path)))) {
                return;
            }
            Path folder = path.getParent();
            if (folder != null && !Files.exists(folder)) {
                Files.createDirectories(folder);
            }
            try (Destination destination = Destination.of(path, context.host())) {
                destination.stream().write(JUnitReport.of(file, verdicts).getBytes(StandardCharsets.UTF_8));
                destination.commit();
            }
        } catch (IOException e) {
            throw Failures.writing(path, e);
        }
    }
}
