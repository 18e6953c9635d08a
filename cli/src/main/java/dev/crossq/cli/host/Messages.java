package dev.crossq.cli.host;

import dev.crossq.engine.QueryException;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Everything that goes to stderr, from any thread. One status line can be kept below it and redrawn. */
public final class Messages {
    private static final String ERASE_LINE = "\r\u001b[K";

    private static final String NO_WRAP = "\u001b[?7l";
    private static final String WRAP = "\u001b[?7h";

    private final PrintStream err;
    private final Paint paint;
    private final boolean canRedraw;
    private volatile boolean verbose;
    private boolean statusShown;
    private int statusHolds;

    public Messages(Host host) {
        this.err = host.err();
        this.paint = host.paintFor(host.errDevice());
        this.canRedraw = host.canRedraw(host.errDevice());
    }

    public void setVerbose(boolean verbose) {
        this.verbose = verbose;
    }

    public boolean isVerbose() {
        return verbose;
    }

    public boolean showsStatus() {
        return canRedraw;
    }

    public void error(QueryException failure, @Nullable StatementText source) {
        if (failure.kind() == QueryException.Kind.CANCELLED) {
            eraseLine();
            note("cancelled");
            return;
        }
        print(ErrorText.of(failure, source, paint));
        if (verbose && failure.getCause() != null) {
            failure.getCause().printStackTrace(err);
        }
    }

    public void checkFailed(String details) {
        print(paint.red("check failed: ") + Display.escapeLines(details));
    }

    public void warning(String text) {
        print(paint.yellow("warning: ") + Display.escapeLines(text));
    }

    public void note(String text) {
        print(paint.faint(Display.escapeLines(text)));
    }

    public synchronized void status(String text) {
        if (canRedraw && statusHolds == 0) {
            // A line that wrapped could not be erased.
            err.print(ERASE_LINE + NO_WRAP + paint.faint(Display.escape(text)) + WRAP);
            err.flush();
            statusShown = true;
        }
    }

    /** Also erases the ^C that a terminal echoes. */
    public synchronized void eraseLine() {
        statusShown = canRedraw;
        clearStatus();
    }

    public synchronized void clearStatus() {
        if (statusShown) {
            err.print(ERASE_LINE);
            err.flush();
            statusShown = false;
        }
    }

    /** Keeps the status line off the screen until the result is run. */
    public synchronized Runnable holdStatus() {
        clearStatus();
        statusHolds++;
        return this::releaseStatus;
    }

    private synchronized void releaseStatus() {
        statusHolds--;
    }

    private synchronized void print(String text) {
        clearStatus();
        err.print(text + "\n");
        err.flush();
    }
}
