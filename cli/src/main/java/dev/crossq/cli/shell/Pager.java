package dev.crossq.cli.shell;

import dev.crossq.cli.host.Context;
import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.Paint;
import dev.crossq.cli.shell.Pages.Page;
import dev.crossq.cli.shell.Pages.Place;
import dev.crossq.cli.shell.Pages.View;
import dev.crossq.cli.shell.edit.Screen;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows a result a screen at a time, reading little more of it than is shown. The next page is printed below the last,
 * so that the terminal's scrollback holds them all; every other move redraws in place.
 */
final class Pager {
    /** An open result holds a snapshot on the cluster, so a pager that is left alone lets go. */
    private static final Duration IDLE = Duration.ofMinutes(5);

    private static final int HEIGHT_OF_ALL = 1000;

    /** Scrolling sideways through more would be slower than reading a field to a line. */
    private static final int MOST_COLUMNS = 30;

    private final KeptRows rows;
    private final Pages pages;
    private final Screen screen;
    private final Context context;
    private final Paint paint;
    private View view;
    private View otherView;
    private Place top = new Place(0, 0);
    private Page page = new Page(List.of(), top, false);

    /** How many of the lines just above the cursor the next page replaces. */
    private int replaced;

    private boolean unshortened;
    private int left;
    private int widest;
    private @Nullable Pattern sought;
    private String remark = "";
    private long shown;
    private Duration idle = Duration.ZERO;

    /** Lets the status line back on the screen, where it may be only while rows are awaited. */
    private Runnable releaseStatus = () -> {};

    Pager(KeptRows rows, Pages pages, View view, Screen screen, Context context) {
        this.rows = rows;
        this.pages = pages;
        this.view = view;
        this.otherView = view == View.RECORDS ? View.TABLE : View.RECORDS;
        this.screen = screen;
        this.context = context;
        this.paint = context.host().paintFor(Host.Device.TERMINAL);
    }

    /** Without {@code ask}, it stops after one screen. */
    void show(boolean ask) {
        try {
            showPages(ask);
        } finally {
            allowStatus();
        }
    }

    private void allowStatus() {
        releaseStatus.run();
        releaseStatus = () -> {};
    }

    private void holdStatus() {
        Runnable earlier = releaseStatus;
        releaseStatus = context.messages().holdStatus();
        earlier.run();
    }

    private void showPages(boolean ask) {
        int height = ask ? height() : Math.max(8, screen.height() - 4);
        lay(height);
        if (view == View.TABLE
                && isCut()
                && (!ask || !rows.has(1) || rows.columns().size() > MOST_COLUMNS)) {
            switchView();
            lay(height);
        }
        draw();
        if (ask && (hasMore() || isCut())) {
            while (obey(nextKey())) {
                lay(height());
                draw();
            }
        }
    }

    private int height() {
        return Math.max(8, screen.height() - 2);
    }

    private void lay(int height) {
        page = pages.page(view, top, screen.width(), height, unshortened);
        widest = view != View.TABLE
                ? 0
                : AttributedString.fromAnsi(page.lines().get(0)).columnLength();
        left = Math.max(0, Math.min(left, widest - screen.width()));
        shown = Math.max(shown, page.next().row());
    }

    private void draw() {
        holdStatus();
        screen.erase(replaced);
        screen.print(page.lines().stream().map(this::visible).toList());
        replaced = page.lines().size();
    }

    private String visible(String line) {
        if (sought == null && !isCut()) {
            return line;
        }
        AttributedStringBuilder text = new AttributedStringBuilder().append(AttributedString.fromAnsi(line));
        AttributedString marked = sought == null || !paint.enabled()
                ? text.toAttributedString()
                : text.styleMatches(sought, AttributedStyle.INVERSE).toAttributedString();
        return marked.columnSubSequence(left, left + screen.width()).toAnsi();
    }

    private boolean hasMore() {
        return rows.has(page.next().row());
    }

    private Screen.Key nextKey() {
        String noun = view == View.EVENTS ? "event" : "row";
        String where = hasMore()
                ? Display.count(page.next().row(), noun) + " so far. Space: more"
                : "End of " + Display.count(rows.end(), noun) + ". Space: done";
        String keys = (isAtStart() ? "" : ", b: back") + (isCut() || page.shortened() ? ", ←→: sideways" : "")
                + (sought == null ? ", /: search" : ", n: next match") + (hasMore() ? ", a: all" : "") + ", v: "
                + (otherView == View.RECORDS ? "vertical" : otherView == View.TABLE ? "table" : "log") + ", q: stop";
        String question = paint.styled("7", Display.head(remark + where + keys, screen.width() - 1));
        remark = "";
        rows.readAhead();
        return waiting(() -> screen.askForKey(question, IDLE));
    }

    private <T> T waiting(Supplier<T> answer) {
        long start = System.nanoTime();
        holdStatus();
        try {
            T given = answer.get();
            if (context.interrupts().isInterrupted()) {
                throw Failures.cancelled();
            }
            return given;
        } finally {
            allowStatus();
            idle = idle.plusNanos(System.nanoTime() - start);
        }
    }

    private boolean isAtStart() {
        return top.row() <= rows.start() && top.line() == 0;
    }

    /** Whether the pager goes on. Any key that means nothing here begins the next query. */
    private boolean obey(Screen.Key key) {
        // A letter with others right behind it begins a paste.
        String name = key.name().matches("[abnNv]") && key.isFollowed() ? "" : key.name();
        switch (name) {
            case " ", "\r", "\n", "PageDown" -> {
                if (!hasMore()) {
                    return false;
                }
                top = page.next();
                replaced = 0;
            }
            case "Down" ->
                top = !hasMore()
                        ? top
                        : view == View.RECORDS
                                ? pages.page(view, top, screen.width(), 1, false)
                                        .next()
                                : new Place(top.row() + 1, 0);
            case "Up" ->
                top = view == View.RECORDS || isAtStart()
                        ? pages.before(view, top, screen.width(), 1)
                        : new Place(top.row() - 1, 0);
            case "PageUp" -> top = pages.before(view, top, screen.width(), height());
            case "Home" -> top = new Place(rows.start(), 0);
            case "End" -> {
                rows.has(Long.MAX_VALUE);
                top = pages.before(view, new Place(rows.end(), 0), screen.width(), height());
            }
            case "Right" -> {
                left += page.shortened() && !isCut() ? 0 : screen.width() / 2;
                unshortened |= !isCut() || left + screen.width() / 2 >= widest;
            }
            case "Left" -> {
                unshortened &= left > 0;
                left -= screen.width() / 2;
            }
            case "/" -> ask();
            case "v" -> switchView();
            case "a" -> {
                showAll();
                return false;
            }
            case "q", "Escape" -> {
                return false;
            }
            default -> {
                return obeyIfApt(name, key);
            }
        }
        return true;
    }

    private boolean obeyIfApt(String name, Screen.Key key) {
        if (name.equals("b") && !isAtStart()) {
            top = pages.before(view, top, screen.width(), height());
        } else if (name.equalsIgnoreCase("n") && sought != null) {
            search(sought, top.row() + (name.equals("n") ? 1 : -1), name.equals("n") ? 1 : -1);
        } else {
            screen.passOn(key);
            return false;
        }
        return true;
    }

    private void switchView() {
        View next = otherView;
        otherView = view;
        view = next;
        top = new Place(top.row(), 0);
    }

    private void ask() {
        String text = waiting(() -> screen.askForText("/", IDLE));
        if (!text.isEmpty()) {
            sought = Pattern.compile(Pattern.quote(text), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
            search(sought, top.row(), 1);
        }
    }

    private void search(Pattern pattern, long from, int direction) {
        for (long row = from; row >= rows.start() && rows.has(row); row += direction) {
            if (context.interrupts().isInterrupted()) {
                throw Failures.cancelled();
            }
            Place found = pages.find(view, row, pattern, screen.width());
            if (found != null) {
                top = found;
                return;
            }
        }
        remark = "No match. ";
        top = top.row() < rows.start() ? new Place(rows.start(), 0) : top;
    }

    private void showAll() {
        unshortened = false;
        while (hasMore()) {
            if (context.interrupts().isInterrupted()) {
                throw Failures.cancelled();
            }
            top = page.next();
            replaced = 0;
            lay(HEIGHT_OF_ALL);
            if (isCut()) {
                switchView();
                lay(HEIGHT_OF_ALL);
            }
            draw();
        }
    }

    /** How many rows the user has got through. */
    long shown() {
        return shown;
    }

    boolean isWhole() {
        return rows.isEnded() && shown == rows.end();
    }

    /** Whether the page is wider than the screen. */
    boolean isCut() {
        return widest > screen.width();
    }

    boolean hasShortened() {
        return page.shortened();
    }

    /** The time spent waiting for keys. */
    Duration idle() {
        return idle;
    }
}
