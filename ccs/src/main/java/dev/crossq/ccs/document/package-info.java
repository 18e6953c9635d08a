/** Turns search hits into rows, streaming: what to ask the cluster for, and how to read each value as its index does. */
@NullMarked
package dev.crossq.ccs.document;

import org.jspecify.annotations.NullMarked;
