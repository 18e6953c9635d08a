package dev.crossq.grammar;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damaged statements give a tree or a positioned error, and nothing else. */
class ParserFuzzTest {
    private static final Pattern JARGON = Pattern.compile("viable|mismatched|<EOF>|token|_OPEN|expected null|or null");
    private static final List<String> ODD = List.of(
            "'",
            "\"",
            "`",
            "\\",
            "/*",
            "--",
            ";",
            "$",
            ".",
            ":",
            "😀",
            "\u0000",
            "1e999999999999",
            "99999999999999999999",
            "-",
            "*");

    @Test
    void damagedStatementsFailCleanly() {
        List<List<String>> seeds = new ArrayList<>();
        Stream.of("ppl.txt", "sql.txt", "errors.txt")
                .flatMap(file -> Examples.in(file).stream())
                .forEach(example -> seeds.add(pieces(example.text())));
        for (Examples.Example example : Examples.in("expressions.txt")) {
            seeds.add(pieces("select " + example.text()));
            seeds.add(pieces("source=a | where " + example.text()));
        }
        Random random = new Random(Long.getLong("fuzz.seed", 1));
        for (int i = 0; i < Integer.getInteger("fuzz.runs", 10_000); i++) {
            String text = damage(seeds, random);
            assertDoesNotThrow(() -> check(text), text);
        }
    }

    private static void check(String text) {
        int end = 0;
        for (Lexing.Token token : Lexing.tokens(text, Language.of(text))) {
            assertTrue(token.span().start() >= end && token.span().end() <= text.length());
            end = token.span().end();
        }
        try {
            Parser.statement(text, null);
        } catch (SyntaxException error) {
            assertTrue(0 <= error.span().start()
                    && error.span().start() <= error.span().end()
                    && error.span().end() <= text.length());
            assertFalse(
                    JARGON.matcher(error.getMessage() + " " + error.hint()).find(),
                    error.getMessage() + " " + error.hint());
            return;
        }
        StatementSplitter splitter = new StatementSplitter();
        assertEquals(1, splitter.feed(text + "\n;").size());
    }

    private static String damage(List<List<String>> seeds, Random random) {
        List<String> pieces = new ArrayList<>(pick(seeds, random));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(pieces.size());
            String other = random.nextInt(6) == 0 ? pick(ODD, random) : pick(pick(seeds, random), random);
            switch (random.nextInt(4)) {
                case 0 -> pieces.set(at, "");
                case 1 -> pieces.set(at, other);
                case 2 -> pieces.add(at, " " + other + " ");
                default -> pieces.subList(at + 1, pieces.size()).clear();
            }
        }
        return String.join("", pieces);
    }

    private static List<String> pieces(String text) {
        return Pattern.compile("\\w+|.")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }
}
