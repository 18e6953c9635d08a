package dev.crossq.engine.execution;

/** Threads with room for the deepest plan that the parser lets through. */
public final class Stacks {
    private static final long BYTES = 256L << 20;

    private Stacks() {}

    public static Thread thread(Runnable task, String name) {
        Thread thread = new Thread(null, task, name, BYTES);
        thread.setDaemon(true);
        return thread;
    }
}
