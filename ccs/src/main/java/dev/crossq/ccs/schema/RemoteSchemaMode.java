package dev.crossq.ccs.schema;

/** Where the schema of an index on a linked cluster comes from. */
public enum RemoteSchemaMode {
    AUTO,
    LOCAL,
    REMOTE
}
