package dev.crossq.ccs.search;

import java.util.List;

/** One snapshot cannot serve a target. No group has been given; each part must be grouped alone, and the groups merged. */
public final class Divided extends RuntimeException {
    private final transient List<Target> parts;

    Divided(List<Target> parts) {
        super(null, null, false, false);
        this.parts = parts;
    }
    /** Between them they have all the documents that match the query. */
    public List<Target> parts() {
        return parts;
    }
}
