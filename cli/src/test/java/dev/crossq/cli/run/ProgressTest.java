package dev.crossq.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void showsTheRateAndTheTimeLeft() {
        assertThat(Progress.line(1_000_000, 250_000, Duration.ofSeconds(5)))
                .isEqualTo("████░░░░░░░░░░░░ 25% of 1,000,000, 50,000/s, 15.0 s left");
    }
}
