package dev.crossq.ccs.document;

/** A hit has shown that its page must be asked for again, by a reader in this mode. */
public record ReadAgain(HitReader.Mode mode) implements Reading {
    /** Stands in a row for a value that filtering {@code _source} may have respelled. */
    static final ReadAgain UNFILTERED = new ReadAgain(HitReader.Mode.WHOLE_SOURCE);
}
