package dev.crossq.cli.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Span;
import org.junit.jupiter.api.Test;

class ErrorTextTest {
    private static String draw(StatementText source, String mistake, String hint) {
        int at = source.text().indexOf(mistake);
        return ErrorText.of(
                QueryException.invalid(new Span(at, at + mistake.length()), "unknown field '" + mistake + "'", hint),
                source,
                Paint.NONE);
    }

    @Test
    void showsTheLineACaretAndAHint() {
        assertThat(draw(StatementText.of("source=logs | where stauts = 500"), "stauts", "did you mean 'status'?"))
                .isEqualTo("""
                error: line 1:21: unknown field 'stauts'
                  source=logs | where stauts = 500
                                      ^^^^^^ did you mean 'status'?""");
    }

    @Test
    void countsLinesInTheFileAndColumnsOnTheScreen() {
        assertThat(draw(new StatementText("source=logs\n| where '日本' = x1\n| head", "a.ppl", 7, 5), "x1", null))
                .isEqualTo("""
                error: a.ppl, line 8:16: unknown field 'x1'
                  | where '日本' = x1
                                   ^^""");
    }

    @Test
    void staysShortAndHarmless() {
        String text =
                draw(StatementText.of("a ".repeat(100_000) + "\u001b[2J" + " b".repeat(100_000)), "\u001b[2J", null);
        assertThat(text).doesNotContain("\u001b").contains("\\u001b[2J").hasSizeLessThan(300);
    }
}
