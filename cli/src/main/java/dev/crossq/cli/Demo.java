package dev.crossq.cli;

import java.io.PrintStream;
import java.net.URI;

/** The sample clusters behind {@code --demo}. An implementation is found through {@link java.util.ServiceLoader}. */
public interface Demo extends AutoCloseable {
    /** Starts the nodes, loads their data and gives the endpoint to query. A failure's message is shown to the user. */
    URI start(PrintStream progress);

    /** What a statement reads if it names no source. */
    String source();

    /** What the data is and which queries to try on it, for someone at the shell. */
    String introduction();

    /** Stops the nodes. A signal may call it from another thread while {@link #start} is still running. */
    @Override
    void close();
}
