package dev.crossq.cli.shell;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.output.Grid;
import dev.crossq.cli.output.Style;
import dev.crossq.cli.shell.edit.Screen;
import dev.crossq.engine.Result;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a result a screen at a time, reading no more of it than is shown. */
final class ScreenPager {
    /** An open result holds a snapshot on the cluster, so a pager that is left alone lets go. */
    private static final Duration IDLE = Duration.ofMinutes(5);

    private final Result result;
    private final Screen screen;
    private final Context context;
    private final Style style;
    private final Grid grid;
    private final Deque<@Nullable Object[]> waiting = new ArrayDeque<>();
    private final Deque<@Nullable Object[]> onScreen = new ArrayDeque<>();
    private boolean ended;
    private boolean shortened;
    private long shown;
    private Duration idle = Duration.ZERO;

    ScreenPager(Result result, Style style, Screen screen, Context context) {
        this.result = result;
        this.screen = screen;
        this.context = context;
        this.style = style;
        this.grid = new Grid(result.columns(), style);
    }

    /** Without {@code ask}, it stops after one screen. */
    void show(boolean vertical, boolean ask) {
        boolean all = false;
        while (true) {
            int height = all ? 1000 : Math.max(8, screen.height() - (ask ? 2 : 4));
            readAhead(height + 1);
            Runnable release = context.messages().holdStatus();
            try {
                print(Screenful.of(
                        grid,
                        result.columns(),
                        waiting.stream().limit(height).map(grid::cells).toList(),
                        shown + 1,
                        screen.width(),
                        height,
                        vertical));
                if (isWhole() || !ask) {
                    return;
                }
                int key = all ? 'a' : nextKey();
                if (context.interrupts().isInterrupted()) {
                    throw Failures.cancelled();
                }
                if (" \r\nav".indexOf(key) < 0) {
                    return;
                }
                all = key == 'a';
                if (key == 'v') {
                    vertical = !vertical;
                    takeBack();
                }
            } finally {
                release.run();
            }
        }
    }

    private int nextKey() {
        long start = System.nanoTime();
        String question = Display.count(shown, "row") + " so far. Space: more, a: all, v: vertical, q: stop";
        int key = screen.ask(style.paint().styled("7", Display.head(question, screen.width() - 1)), IDLE);
        idle = idle.plusNanos(System.nanoTime() - start);
        return key;
    }

    private void readAhead(int rows) {
        while (!ended && waiting.size() < rows) {
            List<@Nullable Object[]> batch = result.next();
            if (batch == null) {
                ended = true;
            } else {
                waiting.addAll(batch);
            }
        }
    }

    private void print(Screenful page) {
        screen.print(page.lines());
        onScreen.clear();
        for (int i = 0; i < page.rows(); i++) {
            onScreen.push(waiting.removeFirst());
        }
        shown += page.rows();
        shortened |= page.shortened();
    }

    /** Lets the last page be shown again. */
    private void takeBack() {
        onScreen.forEach(waiting::addFirst);
        shown -= onScreen.size();
    }

    long shown() {
        return shown;
    }

    boolean isWhole() {
        return ended && waiting.isEmpty();
    }

    boolean hasShortened() {
        return shortened;
    }

    /** The time spent waiting for keys. */
    Duration idle() {
        return idle;
    }
}
