/**
 * Decides what the clusters do. {@link dev.crossq.engine.pushdown.SplitScans} turns a scan into a union of groups of like-mapped
 * indices, and {@link dev.crossq.engine.pushdown.Pushdown} replaces as much as it can above each with a fetch.
 */
@NullMarked
package dev.crossq.engine.pushdown;

import org.jspecify.annotations.NullMarked;
