package dev.crossq.grammar;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StatementSplitterTest {
    @Test
    void semicolonsInQuotesAndCommentsDoNotSplit() {
        assertSplit(
                "select ';', 'a\\';', `;\\`, \";\" /* ; **/ -- ;\n# ;\n;source=a // ;\n; select 2",
                "select ';', 'a\\';', `;\\`, \";\" /* ; **/ -- ;\n# ;",
                "source=a // ;",
                "select 2");
    }

    @Test
    void eachLanguageHasItsOwnLineComments() {
        assertSplit(
                "source=a #b; select 4//2; select 1--1; explain select 1 -- ;",
                "source=a #b",
                "select 4//2",
                "select 1--1",
                "explain select 1 -- ;");
    }

    @Test
    void dashesAfterASpaceNeedNoSpaceAfterThem() {
        assertSplit(
                "--it's\n-----\nselect 1 --a;\n; select 'a'--b; select 2",
                "--it's\n-----\nselect 1 --a;",
                "select 'a'--b",
                "select 2");
        assertSplit("select 1 --;'\n,--2;\n3; select 4", "select 1 --;'\n,--2;\n3", "select 4");
    }

    @Test
    void piecesWithoutAStatementAreSkipped() {
        assertSplit("\uFEFF ; /* a */ ;; -- it's\r\n // b\n; select 1; --\n# end", "select 1");
    }

    @Test
    void aStatementIsReadyWithItsSemicolon() {
        StatementSplitter splitter = new StatementSplitter();
        assertEquals(List.of(), splitter.feed("select 'a;"));

        assertEquals(List.of("select 'a;'"), splitter.feed("';"));
        assertEquals(Optional.empty(), splitter.finish());
    }

    @Test
    void anEndlessStatementIsNotKeptWhole() {
        List<String> statements =
                new StatementSplitter().feed("select " + "1 ".repeat(Parser.MAX_LENGTH) + "; select 2;");
        assertEquals(
                List.of(Parser.MAX_LENGTH + 1, 8),
                statements.stream().map(String::length).toList());
    }

    /** Checks the script fed in pieces of several sizes. */
    private static void assertSplit(String script, String... expected) {
        for (int size : new int[] {1, 2, 3, script.length()}) {
            StatementSplitter splitter = new StatementSplitter();
            List<String> statements = new ArrayList<>();
            for (int i = 0; i < script.length(); i += size) {
                statements.addAll(splitter.feed(script.substring(i, Math.min(script.length(), i + size))));
            }
            splitter.finish().ifPresent(statements::add);
            assertEquals(List.of(expected), statements);
        }
    }
}
