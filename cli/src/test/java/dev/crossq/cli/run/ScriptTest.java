package dev.crossq.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.cli.host.StatementText;
import dev.crossq.grammar.Parser;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScriptTest {
    @Test
    void statementsKnowTheirPlace() {
        Script script = Script.ofText("\uFEFFselect 'a;\r\nb'; select 2;;\r\n\r\n  select 3 -- the end;\r\n", null);
        assertThat(Stream.generate(script::next).takeWhile(Objects::nonNull))
                .containsExactly(
                        new StatementText("select 'a;\nb'", null, 1, 1),
                        new StatementText("select 2", null, 2, 5),
                        new StatementText("select 3 -- the end;", null, 4, 3));
    }

    @Test
    void aHugeStatementIsCutShortForTheParserToRefuse() {
        Script script = Script.ofText("source=logs | where " + "a".repeat(10_000_000) + ";\nselect 1", null);
        assertThat(script.next().text()).hasSize(Parser.MAX_LENGTH + 1);
        assertThat(script.next()).isEqualTo(new StatementText("select 1", null, 2, 1));
    }

    @Test
    void aStatementIsGivenWithoutWaitingForMore() {
        InputStream silent = new InputStream() {
            @Override
            public int read() {
                throw new AssertionError("read past the semicolon");
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return read();
            }
        };
        InputStream in =
                new SequenceInputStream(new ByteArrayInputStream("select 1;".getBytes(StandardCharsets.UTF_8)), silent);
        assertThat(Script.ofStdin(in, null).next().text()).isEqualTo("select 1");
    }
}
