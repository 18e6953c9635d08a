package dev.crossq.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crossq.cli.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DestinationTest {
    private static final Host HOST = Host.of(
            Map.of(), InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());

    @TempDir
    Path folder;

    private static void write(Destination destination, String text) throws IOException {
        destination.stream().write(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void withNoCommitTheOldFileStaysAndNothingIsLeft() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");
        try (Destination destination = Destination.of(file, HOST)) {
            write(destination, "new");
            destination.checkpoint();
        }
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkAndThePermissionsSurvive() throws IOException {
        Path file = Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("real"), "old"), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
        try (Destination destination = Destination.of(link, HOST)) {
            write(destination, "new");
            destination.commit();
        }
        assertThat(link).isSymbolicLink().hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aResumedFileDropsWhatFollowedItsCheckpoint() throws IOException {
        Path file = folder.resolve("out.csv.gz");
        long safe;
        try (Destination destination = Destination.resuming(file, 0)) {
            write(destination, "one\n");
            safe = destination.checkpoint();
            write(destination, "lost\n");
            destination.checkpoint();
        }
        assertThat(folder.toFile().list()).containsExactly("out.csv.gz.part");
        try (Destination destination = Destination.resuming(file, safe)) {
            write(destination, "two\n");
            destination.commit();
        }
        try (InputStream text = new GZIPInputStream(Files.newInputStream(file))) {
            assertThat(text).hasContent("one\ntwo\n");
        }
        assertThatThrownBy(() -> Destination.resuming(file, safe)).hasMessageContaining("has lost rows");
    }
}
