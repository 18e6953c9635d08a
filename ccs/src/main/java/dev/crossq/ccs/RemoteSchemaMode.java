package dev.crossq.ccs;

/** Where the schema of an index on a linked cluster comes from. */
public enum RemoteSchemaMode {
    AUTO,
    LOCAL,
    REMOTE
}
