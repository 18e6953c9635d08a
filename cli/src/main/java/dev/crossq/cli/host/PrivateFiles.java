package dev.crossq.cli.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Small files that only their owner may read. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Also removes the drafts of processes that were killed while replacing it. */
    public static void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
        Pattern draft = Pattern.compile(Pattern.quote("." + file.getFileName() + "-") + "\\d+\\.tmp");
        try (Stream<Path> siblings = Files.list(file.toAbsolutePath().resolveSibling(""))) {
            for (Path sibling : siblings.filter(path ->
                            draft.matcher(String.valueOf(path.getFileName())).matches())
                    .toList()) {
                Files.deleteIfExists(sibling);
            }
        }
    }

    /** After a crash the file holds the old text or the new, whole. */
    public static void replace(Path file, String text) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path draft = Files.createTempFile(target.getParent(), "." + target.getFileName() + "-", ".tmp");
        try {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                for (ByteBuffer bytes = StandardCharsets.UTF_8.encode(text); bytes.hasRemaining(); ) {
                    channel.write(bytes);
                }
                channel.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
