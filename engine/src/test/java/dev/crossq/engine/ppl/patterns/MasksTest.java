package dev.crossq.engine.ppl.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MasksTest {

    @Test
    void shortNumbersAreThoseThatTheRegularExpressionFinds() {
        Pattern number = Pattern.compile("(?<=[^a-zA-Z\\d ])-?\\+?\\d++(?=[^a-zA-Z])");
        String alphabet = "017aZ -+=_é";
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder line = new StringBuilder();
            random.ints(random.nextInt(12), 0, alphabet.length()).forEach(at -> line.append(alphabet.charAt(at)));
            assertThat(Masks.shortNumbers(line.toString()))
                    .as("%s", line)
                    .isEqualTo(number.matcher(line).replaceAll("<*>"));
        }
    }
}
