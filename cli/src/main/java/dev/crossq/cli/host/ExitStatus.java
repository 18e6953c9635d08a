package dev.crossq.cli.host;

import dev.crossq.engine.QueryException;

/** How a run ended, from best to worst. */
public enum ExitStatus {
    SUCCESS(0, "Success."),
    PARTIAL(4, "A partial answer that --allow-partial let through."),
    CHECK_FAILED(1, "A check failed."),
    INVALID(2, "The query, the flags or the input are wrong."),
    FAILED(3, "A cluster, network, auth or disk failure."),
    INTERRUPTED(130, "Interrupted.");

    private final int code;
    private final String meaning;

    ExitStatus(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }

    public static ExitStatus of(QueryException failure) {
        return switch (failure.kind()) {
            case INVALID, NOT_FOUND -> INVALID;
            case DENIED, FAILED -> FAILED;
            case CANCELLED -> INTERRUPTED;
        };
    }

    public int code() {
        return code;
    }

    /** Whether an answer was delivered and nothing was wrong with it that the user had not allowed. */
    public boolean isAnswer() {
        return this == SUCCESS || this == PARTIAL;
    }

    public ExitStatus worse(ExitStatus other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
