package dev.crossq.cli.host;

import dev.crossq.engine.QueryException;

/** How a run ended, from best to worst. */
public enum ExitStatus {
    SUCCESS(0),
    PARTIAL(4),
    CHECK_FAILED(1),
    INVALID(2),
    FAILED(3),
    INTERRUPTED(130);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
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
