package dev.crossq.engine.file;

import java.util.List;

/** A place that holds files, such as the local disk. Its failures are QueryExceptions that name the file and the cause. */
public interface FileStore {
    /** The file at a location, or those that its glob matches in order of name; never none. */
    List<SourceFile> find(String location);
}
