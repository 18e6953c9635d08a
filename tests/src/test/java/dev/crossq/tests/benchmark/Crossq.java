package dev.crossq.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crossq.ccs.Json;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** The checkout's {@code ./crossq}, in a process of its own as a user starts it. */
record Crossq(List<String> flags, String javaOptions) {
    static final Crossq WITHOUT_CLUSTER = new Crossq(List.of(), "");

    static Crossq at(URI endpoint) {
        return new Crossq(List.of("--endpoint", endpoint.toString()), "");
    }

    Crossq inHeap(int megabytes) {
        return new Crossq(flags, "-Xmx" + megabytes + "m");
    }

    String run(String... arguments) throws IOException, InterruptedException {
        return outputOf(process(arguments));
    }

    Shell shell(String... more) throws IOException {
        return new Shell(process(Stream.concat(Stream.of("--format", "jdbc"), Stream.of(more))
                        .toArray(String[]::new))
                .start());
    }

    private ProcessBuilder process(String... arguments) {
        ProcessBuilder process = new ProcessBuilder("./crossq").redirectError(Redirect.INHERIT);
        process.command().addAll(flags);
        process.command().addAll(List.of(arguments));
        process.environment().merge("CROSSQ_JAVA_OPTS", javaOptions, (theirs, ours) -> theirs + " " + ours);
        return process;
    }

    /** Runs any program to its end, which must be a success. */
    static String outputOf(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.waitFor();
        Benchmark.require(status == 0, String.join(" ", program.command()) + " exited with " + status + "\n" + output);
        return output;
    }

    /** A running crossq that takes statements from a pipe, and answers each with a line. */
    record Shell(Process process) implements AutoCloseable {
        JsonNode ask(String statement) throws IOException {
            process.outputWriter(UTF_8).append(statement).append(";\n").flush();
            String answer = process.inputReader(UTF_8).readLine();
            Benchmark.require(answer != null, "crossq gave no answer to " + statement);
            return Json.parse(answer);
        }

        @Override
        public void close() throws IOException {
            process.outputWriter(UTF_8).close();
            process.onExit().join();
        }
    }

    /** The rows of an answer in the {@code jdbc} format, in a form that compares equal whatever their order. */
    static List<String> rowsOf(JsonNode answer) {
        return answer.path("datarows").valueStream().map(Json::text).sorted().toList();
    }
}
