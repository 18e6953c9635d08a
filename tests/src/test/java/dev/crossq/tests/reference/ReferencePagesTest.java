package dev.crossq.tests.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferencePagesTest {
    private static final Path FOLDER = Path.of("../docs/reference");

    @Test
    void pagesAreCurrent() throws IOException {
        Map<String, String> wanted = ReferencePages.all();
        if (System.getProperty("reference.update") != null) {
            Files.createDirectories(FOLDER);
            for (String name : stored()) {
                Files.delete(FOLDER.resolve(name));
            }
            for (Map.Entry<String, String> page : wanted.entrySet()) {
                Files.writeString(FOLDER.resolve(page.getKey()), page.getValue());
            }
        }
        String advice = "docs/reference is stale; run this test with -Dreference.update";
        assertThat(stored()).as(advice).containsExactlyInAnyOrderElementsOf(wanted.keySet());
        for (Map.Entry<String, String> page : wanted.entrySet()) {
            assertThat(FOLDER.resolve(page.getKey()))
                    .as(advice)
                    .usingCharset(StandardCharsets.UTF_8)
                    .hasContent(page.getValue());
        }
    }

    private static List<String> stored() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
