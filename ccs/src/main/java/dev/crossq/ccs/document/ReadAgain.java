package dev.crossq.ccs.document;

/** A hit cannot be read exactly as it was asked for, so the page must be asked for in another way. */
public final class ReadAgain extends RuntimeException {
    private final HitReader.Mode mode;

    ReadAgain(HitReader.Mode mode) {
        super(mode.name(), null, false, false);
        this.mode = mode;
    }

    public HitReader.Mode mode() {
        return mode;
    }
}
