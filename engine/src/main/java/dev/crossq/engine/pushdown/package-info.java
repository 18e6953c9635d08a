/**
 * Decides what the clusters do. {@link dev.crossq.engine.pushdown.SplitScans} turns a scan into a union of groups of
 * like-mapped indices, and {@link dev.crossq.engine.pushdown.Pushdown} replaces as much as it can above each with a
 * {@link dev.crossq.engine.pushdown.Fetch}.
 *
 * <p>Where exactness depends on the data, a fetch assumes the best and asks the cluster, in the same request, whether
 * that holds. If not, it throws a {@link dev.crossq.engine.pushdown.Replan} before it gives any row.
 */
@NullMarked
package dev.crossq.engine.pushdown;

import org.jspecify.annotations.NullMarked;
