package dev.crossq.tests.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.crossq.engine.FileFormat;
import dev.crossq.engine.file.text.LogEvents;
import dev.crossq.tests.harness.Answer;
import dev.crossq.tests.harness.Cli;
import dev.crossq.tests.harness.Options;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class LogFilesTest extends FolderTest {
    private static final String NGINX =
            "10.0.0.1 - - [01/Mar/2026:10:00:01 +0200] \"GET / HTTP/1.1\" 200 5 \"-\" \"Mozilla/5.0 (KHTML, like Gecko)\"\n";

    @Test
    void aLineIsARowAndJsonGivesFields() throws IOException {
        write("a.log", """
            \uFEFFStarting server...\r
            {"level": "error", "message": "failed", "ms": 4}
            \tat a.B.c(B.java:1)

            Caused by: java.io.EOFException
            \t... 3 more
            {"level": "info", "ms": 1.5}
            {"level": "cut
            """.getBytes(UTF_8));
        Answer answer = run("source='@/a.log'");
        assertEquals("message:keyword level:keyword ms:double", schema(answer));
        assertEquals(
                "[['Starting server...',null,null],"
                        + "['failed\\n\\tat a.B.c(B.java:1)\\nCaused by: java.io.EOFException\\n\\t... 3 more','error',4.0],"
                        + "[null,'info',1.5],['{\\'level\\': \\'cut',null,null]]",
                json(answer));
    }

    @Test
    void aMessageIsAlwaysText() throws IOException {
        write("a.txt", "2026-01-01\n{\"message\": 7}\n{\"message\": {\"a\": 1}}\n".getBytes(UTF_8));
        assertEquals("[['2026-01-01'],['7'],['{\\'a\\':1}']]", rows("source='@/a.txt' | where message != ''"));
        write("empty.log", new byte[0]);
        assertEquals("[[0]]", rows("source='@/empty.log' | stats count(message)"));
    }

    @Test
    void rotatedLogsComeOldestFirst() throws IOException {
        write("a.log", "d\n".getBytes(UTF_8));
        write("a.log.1", "c\n".getBytes(UTF_8));
        write("a.log.2.gz", gzip("b\n"));
        write("a.log.10.gz", gzip("a\n"));
        assertEquals("[['a'],['b'],['c'],['d']]", rows("source='@/a.log*'"));
        write("b.log-20260301.gz", gzip("old\n"));
        assertEquals("[['old']]", rows("source='@/b.log-20260301.gz'"));
    }

    @Test
    void anEventIsWholeWhenTheNextBegins() {
        LogEvents events = new LogEvents();
        assertNull(events.add("failed"));
        assertNull(events.add("  at here"));
        assertEquals(new LogEvents.Event(1, null, "failed\n  at here"), events.add("{\"a\": 1}"));
        assertEquals(new LogEvents.Event(3, "{\"a\": 1}", null), events.flush());
        assertNull(events.add("  5 indented"));
        assertEquals(new LogEvents.Event(4, null, "  5 indented"), events.add("  7 too"));
    }

    @Test
    void theFormatIsForTheFilesWhoseNamesDoNotDenyIt() throws IOException {
        write("dump", "a,b\n".getBytes(UTF_8));
        write("notes.csv", "message,note\n\"a,b\",known\n".getBytes(UTF_8));
        Options lines = new Options().input(FileFormat.LOG, null);
        assertEquals("[['a,b','known']]", json(run("source='@/dump' | lookup '@/notes.csv' message", lines)));
        assertEquals("[['message,note']]", json(run("source='@/notes.csv' | head 1", lines)));
    }

    @TestFactory
    Stream<DynamicTest> contentTellsATableFromALog() {
        return Stream.of(
                        Map.entry(NGINX + NGINX, "message"),
                        Map.entry("2026-03-01 10:00:00,123 INFO up\n2026-03-01 10:00:01,456 WARN down\n", "message"),
                        Map.entry("at=info job=a,b\nat=warn job=c,d\n", "message"),
                        Map.entry("Starting server...\n{\"ms\": 1, \"n\": 2}\n", "message ms n"),
                        Map.entry("Starting\n{\"ms\": 1}\n", "message ms"),
                        Map.entry("Starting, please wait\nINFO ready\n", "message"),
                        Map.entry("{\"ms\": 1}\nShutting down\n", "message ms"),
                        Map.entry("{\"ms\": 1}\n[INFO] done\n", "message ms"),
                        Map.entry("{\"ms\": 1}\n\n{\"ms\": 2}\n", "ms"),
                        Map.entry("[\n{\"ms\": 1}\n]\n", "ms"),
                        Map.entry("user\nann\nbob\n", "user"),
                        Map.entry("user,team\nann,red\nbob\n", "user team"),
                        Map.entry("Full name;Team\nAnn Lee;red\n", "Full name Team"),
                        Map.entry("time,level,text\n2026-03-01 10:00:00,INFO,a=b\n", "time level text"),
                        Map.entry("INFO,WARN,ERROR\n1,2,3\n", "INFO WARN ERROR"),
                        Map.entry("Made at 10:00:00\n\nitem, n\nnut, 1\n", "item n"),
                        Map.entry("a\tb\nx\ty\n", "a b"))
                .map(input -> DynamicTest.dynamicTest(input.getKey(), () -> {
                    write("input", input.getKey().getBytes(UTF_8));
                    assertEquals(
                            input.getValue(), schema(run("source='@/input'")).replaceAll(":\\w+", ""));
                }));
    }

    @Test
    void aDoubtfulStdinNamesTheFlag() {
        String input = "Hello, dear world\nGoodbye, all\n";
        String count = "source='-' | stats count()";
        assertTrue(
                Cli.pipe("ERROR count,day\n1,2026-01-01\n", "-q", count).err().contains("--input-format csv"));
        assertTrue(Cli.pipe(input, "-q", count).err().contains("--input-format log"));
        assertEquals(
                "count()\n2\n",
                Cli.pipe(input, "--input-format", "log", "-f", "csv", "-q", count)
                        .out());
        assertEquals(
                "count()\n1\n",
                Cli.pipe(input, "--input-format", "csv", "-f", "csv", "-q", count)
                        .out());
    }
}
