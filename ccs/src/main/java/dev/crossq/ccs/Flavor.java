package dev.crossq.ccs;

/** The two products, whose point-in-time APIs differ. */
public enum Flavor {
    OPENSEARCH,
    ELASTICSEARCH
}
