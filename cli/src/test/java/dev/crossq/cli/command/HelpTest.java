package dev.crossq.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.cli.host.Paint;
import org.junit.jupiter.api.Test;

class HelpTest {
    @Test
    void everyTopicHasSomethingToSay() {
        assertThat(Help.topics())
                .contains("where", "count")
                .allSatisfy(topic -> assertThat(Help.on(topic, 80, Paint.NONE)).isNotEmpty());
    }

    @Test
    void theListOfCommandsFitsEightyColumns() {
        assertThat(Help.on("", 80, Paint.NONE)).allMatch(line -> line.length() < 80);
    }
}
