/** Finds the concrete indices and mappings behind a source's patterns, on every kind of cluster, and how to address them. */
@NullMarked
package dev.crossq.ccs.resolve;

import org.jspecify.annotations.NullMarked;
