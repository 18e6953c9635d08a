package dev.crossq.cli.host;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.UrlSecrets;
import dev.crossq.grammar.Span;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a failure: what is wrong, the line that it is in, a caret and a hint. */
public final class ErrorText {
    /** How much of a long line is shown on each side of the mistake. */
    private static final int CONTEXT = 60;

    private static final int WIDTH = 80;

    private ErrorText() {}

    public static String of(QueryException failure, @Nullable StatementText source, Paint paint) {
        return failure.problems().stream()
                .map(problem -> draw(problem, source, paint))
                .collect(Collectors.joining("\n"));
    }

    private static String draw(QueryException.Problem problem, @Nullable StatementText source, Paint paint) {
        String label = paint.red("error: ");
        String message = Display.escapeLines(problem.message());
        String hint = problem.hint() == null ? "" : Display.escapeLines(problem.hint());
        // Only a person's terminal gets wrapped lines; a log should stay easy to search.
        List<String> hintLines = hint.lines()
                .flatMap(line -> paint.enabled() && line.length() > WIDTH - 2
                        ? Display.wrap(line, "  ", WIDTH).stream()
                        : Stream.of("  " + line))
                .toList();
        String hintLine = hint.isEmpty() ? "" : "\n" + String.join("\n", hintLines);
        String file = source == null || source.file() == null ? "" : Display.escape(source.file()) + ", ";
        Span span = problem.span();
        if (source == null || span == null) {
            return label
                    + (source == null || file.isEmpty() ? "" : file + "line " + source.line() + ": ")
                    + message
                    + hintLine;
        }
        String text = UrlSecrets.hide(source.text());
        int start = Math.max(0, Math.min(span.start(), text.length()));
        int lineStart = text.lastIndexOf('\n', start - 1) + 1;
        int lineEnd = start;
        while (lineEnd < text.length() && text.charAt(lineEnd) != '\n' && text.charAt(lineEnd) != '\r') {
            lineEnd++;
        }
        int end = Math.max(start, Math.min(Math.min(span.end(), lineEnd), start + CONTEXT));
        long line =
                source.line() + text.chars().limit(start).filter(c -> c == '\n').count();
        int column = text.codePointCount(lineStart, start) + (lineStart == 0 ? source.column() : 1);

        int from = Math.max(lineStart, start - CONTEXT + Math.min(end - start, CONTEXT / 2));
        String before = (from > lineStart ? "…" : "") + shown(text.substring(from, start));
        String mistake = shown(text.substring(start, end));
        int room = Math.max(12, WIDTH - 2 - Display.width(before + mistake));
        String after = Display.shorten(shown(text.substring(end, Math.min(lineEnd, end + 2 * room))), room);
        String carets = "^".repeat(Math.max(1, Display.width(mistake)));
        boolean hintFits = !hint.isEmpty() && !hint.contains("\n") && Display.width(before + carets + hint) < WIDTH - 2;
        return label + file + "line " + line + ":" + column + ": " + message + "\n  " + before + mistake + after
                + "\n  " + " ".repeat(Display.width(before)) + paint.red(carets) + (hintFits ? " " + hint : hintLine);
    }

    private static String shown(String text) {
        return Display.escape(text.replace('\t', ' '));
    }
}
