package dev.crossq.tests.spec;

import dev.crossq.engine.QueryException;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Recorder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a case once and lists what it got wrong. */
final class Verdict {
    private static final Pattern COUNTED = Pattern.compile("(\\d+)x (.*)");

    private final SpecCase spec;
    private final Block block;
    private final Recorder heard = new Recorder();
    private final List<String> faults = new ArrayList<>();

    private Verdict(SpecCase spec) {
        this.spec = spec;
        block = spec.block();
    }

    static List<String> faults(SpecCase spec, SpecCase.Run run) {
        Verdict verdict = new Verdict(spec);
        try {
            verdict.checkAnswer(spec.execute(run, spec.options(), verdict.heard));
        } catch (QueryException failure) {
            verdict.checkFailure(failure);
        }
        if (verdict.faults.isEmpty()) {
            verdict.checkWarnings();
            if (run.pushdown() && run.server() == spec.runs().get(0).server()) {
                verdict.checkRequests();
                verdict.checkExplanation(run);
            }
        }
        return verdict.faults;
    }

    private void checkAnswer(Answer answer) {
        Cells cells = new Cells(spec.options().zone());
        int count = answer.rows().size();
        if (!block.table().isEmpty()) {
            faults.addAll(Table.parse(block.table().values()).differences(answer, cells, block.has("ordered")));
        } else if (block.has("error")
                || block.rule() >= 0
                || Stream.of("rows", "sends", "never-sends", "explains", "never-explains")
                        .noneMatch(block::has)) {
            faults.add(block.has("error") ? "expected an error, but got:" : "the case expects nothing; it gives:");
            Table.of(answer, cells).lines().stream().limit(9).forEach(faults::add);
        }
        block.values("rows")
                .forEach(rows -> expect(count == Integer.parseInt(rows), "expected " + rows + " rows, got " + count));
        expect(!block.has("distinct") || new HashSet<>(answer.rows()).size() == count, "a row is repeated");
    }

    private void checkFailure(QueryException failure) {
        String message = failure.problems().stream()
                .map(problem -> problem.message() + (problem.hint() == null ? "" : "; " + problem.hint()))
                .collect(Collectors.joining("\n"));
        if (!block.has("error")) {
            faults.add(failure.kind() + ": " + message);
            if (failure.getCause() != null) {
                faults.add("caused by " + failure.getCause());
                Stream.of(failure.getCause().getStackTrace()).limit(4).forEach(frame -> faults.add("  at " + frame));
            }
        }
        block.values("error")
                .forEach(pattern ->
                        expect(found(pattern, message), "expected the error /" + pattern + "/, got: " + message));
        block.values("kind")
                .forEach(kind -> expect(
                        kind.equalsIgnoreCase(failure.kind().name()), "expected " + kind + ", got " + failure.kind()));
    }

    private void checkWarnings() {
        List<String> warnings = heard.warnings();
        block.values("warning")
                .forEach(pattern -> expect(
                        warnings.stream().anyMatch(warning -> found(pattern, warning)),
                        "no warning matches /" + pattern + "/ in " + warnings));
        expect(!block.has("no-warnings") || warnings.isEmpty(), "unexpected warnings: " + warnings);
    }

    private void checkRequests() {
        for (String wanted : block.values("sends")) {
            Matcher counted = COUNTED.matcher(wanted);
            expect(
                    counted.matches() ? sent(counted.group(2)) == Integer.parseInt(counted.group(1)) : sent(wanted) > 0,
                    "expected to send " + wanted);
        }
        block.values("never-sends").forEach(text -> expect(sent(text) == 0, "expected never to send " + text));
        if (!faults.isEmpty()) {
            heard.requests().stream()
                    .limit(6)
                    .forEach(request -> faults.add("sent " + request.substring(0, Math.min(900, request.length()))));
        }
    }

    private long sent(String text) {
        return List.copyOf(heard.requests()).stream()
                .filter(request -> request.contains(text))
                .count();
    }

    private void checkExplanation(SpecCase.Run run) {
        if (block.has("explains") || block.has("never-explains")) {
            String plan = spec.execute(run, spec.options().explain(), new Recorder()).rows().stream()
                    .map(row -> String.valueOf(row.get(0)))
                    .collect(Collectors.joining("\n"));
            block.values("explains")
                    .forEach(pattern -> expect(found(pattern, plan), "expected /" + pattern + "/ in:\n" + plan));
            block.values("never-explains")
                    .forEach(pattern -> expect(!found(pattern, plan), "did not expect /" + pattern + "/ in:\n" + plan));
        }
    }

    private static boolean found(String pattern, String text) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                .matcher(text)
                .find();
    }

    private void expect(boolean holds, String fault) {
        if (!holds) {
            faults.add(fault);
        }
    }
}
