package dev.crossq.dist.node;

/** A node could not be fetched, started or set up. The message is fit to show. */
public final class NodeException extends RuntimeException {
    public NodeException(String message) {
        super(message);
    }

    public NodeException(String message, Throwable cause) {
        super(message + ": " + cause.getMessage(), cause);
    }
}
