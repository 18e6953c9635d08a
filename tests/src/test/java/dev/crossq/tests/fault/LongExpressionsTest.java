package dev.crossq.tests.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.tests.harness.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of these would take 2^40 steps if an operand were copied at each level. */
@Timeout(120)
class LongExpressionsTest {
    private static final int DEPTH = 40;
    private static final String ROWS = "makeresults count=2 | streamstats count() as n | eval s = concat('k', n) ";

    private static Cli.Outcome run(String query, String deadline) {
        return Cli.run("-f", "csv", "--no-header", "--deadline", deadline, "-q", query);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {"| eval s = if(s = 'k1', 'v', s)", "| eval s = if(s = 'k1', 'v', s) | stats count() as n by s"})
    void aFilterAboveAChainOfSteps(String step) {
        assertThat(run(ROWS + step.repeat(DEPTH) + " | where s = 'v' | fields n", "1m"))
                .isEqualTo(new Cli.Outcome(0, "1\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            nullif(@, 'x')                  ; s ; k2
            if(isempty(@), '', 'full')      ; s ; full
            split_part(@, ',', 1)           ; s ; k2
            1.0 / (@)                       ; n ; 2.0
            if(@ between 0 and 5, 1, 9)     ; n ; 1
            """)
    void nestedCalls(String level, String innermost, String expected) {
        String value = innermost;
        for (int i = 0; i < DEPTH; i++) {
            value = level.replace("@", value);
        }
        assertThat(run(ROWS + "| where n = 2 | eval r = " + value + " | fields r", "1m"))
                .isEqualTo(new Cli.Outcome(0, expected + "\n", ""));
    }

    /** The pattern backtracks without end inside one call, which DuckDB cannot interrupt. The fork takes the thread with it. */
    @Test
    void aDeadlineEndsWorkThatCannotBeInterrupted() {
        Cli.Outcome outcome = Cli.fork(
                "--deadline", "1s", "-q", ROWS + "| where regexp_like(concat(repeat('a', 60 + n), '!'), '^(a+)+\\1$')");
        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.err()).contains("--deadline");
    }
}
