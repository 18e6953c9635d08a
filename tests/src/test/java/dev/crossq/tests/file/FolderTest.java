package dev.crossq.tests.file;

import static java.nio.charset.StandardCharsets.*;
import static org.junit.jupiter.api.Assertions.*;

import dev.crossq.engine.*;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.session.Session;
import dev.crossq.engine.session.SessionSettings;
import dev.crossq.engine.type.ValueText;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Options;
import java.io.*;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.*;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.*;
import java.util.stream.*;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Queries on files in a folder of the test's own, which {@code @/} stands for. Its cluster must never be called. */
abstract class FolderTest {
    private static ServerSocket cluster;
    private static Session session;

    @TempDir
    Path folder;

    @BeforeAll
    static void open() throws IOException {
        cluster = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        session = new Session(SessionSettings.of(URI.create("http://localhost:" + cluster.getLocalPort())));
    }

    @AfterAll
    static void close() throws IOException {
        session.close();
        try (ServerSocket unused = cluster) {
            unused.setSoTimeout(1);
            assertThrows(SocketTimeoutException.class, unused::accept);
        }
    }

    Path write(String name, byte[] bytes) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.write(folder.resolve(name), bytes);
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return zipped.toByteArray();
    }

    String located(String text) {
        return text.replace("@/", folder + "/");
    }

    Answer run(String query) {
        return run(query, new Options());
    }

    Answer run(String query, Options options) {
        return Answer.of(session, located(query), options);
    }

    String rows(String query) {
        return json(run(query));
    }

    static String json(Answer answer) {
        return ValueText.plain(ZoneOffset.UTC).json(answer.rows()).replace('"', '\'');
    }

    static String schema(Answer answer) {
        return answer.columns().stream()
                .map(column -> column.name() + ":" + column.type().typeName())
                .collect(Collectors.joining(" "));
    }

    QueryException refused(String query, String words) {
        QueryException failure = assertThrows(QueryException.class, () -> run(query));
        assertTrue(failure.getMessage().contains(located(words)), failure.getMessage());
        return failure;
    }
}
