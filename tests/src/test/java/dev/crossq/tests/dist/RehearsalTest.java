package dev.crossq.tests.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.dist.startup.Rehearsal;
import dev.crossq.tests.harness.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    @Test
    void itIgnoresTheUsersConfigAndOnlyItsMisspeltStatementsFail(@TempDir Path home) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".config/crossq")).resolve("config.yaml"), "not: valid");
        Cli.Outcome outcome = Cli.finish(
                Cli.java(
                        List.of("-Duser.home=" + home),
                        Rehearsal.class,
                        home.resolve("canned.yaml").toString()),
                "");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err().lines().filter(line -> line.startsWith("error")))
                .satisfiesExactly(
                        first -> assertThat(first).contains("stauts"),
                        second -> assertThat(second).contains("wehre"));
    }
}
