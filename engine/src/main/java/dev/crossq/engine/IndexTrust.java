package dev.crossq.engine;

import java.util.List;

/** Decides whether an index is taken to hold every value, or documents are read to find those that it hides. */
@FunctionalInterface
public interface IndexTrust {
    IndexTrust NEVER = (fields, documents) -> false;

    /** Nothing is even counted. */
    IndexTrust ALWAYS = (fields, documents) -> true;

    /** Asked when so many documents in all would have to be read to check these fields. */
    boolean trusts(List<String> fields, long documents);
}
