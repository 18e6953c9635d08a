package dev.crossq.engine.session;

import dev.crossq.ccs.ConnectionSettings;
import dev.crossq.engine.FileSettings;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same from one statement to the next.
 *
 * @param directClusters clusters reached with a connection of their own, by name
 * @param memoryBytes local memory to use before spilling; null for a quarter of RAM
 * @param stdin what the source {@code "-"} reads
 */
public record SessionSettings(
        ConnectionSettings main,
        Map<String, ConnectionSettings> directClusters,
        @Nullable Long memoryBytes,
        InputStream stdin,
        FileSettings files) {
    public static SessionSettings of(URI endpoint) {
        return new SessionSettings(
                ConnectionSettings.of(endpoint), Map.of(), null, InputStream.nullInputStream(), FileSettings.DEFAULT);
    }
}
