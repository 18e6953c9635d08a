/** The kinds of work that a cluster is given, each a leaf of the plan. Start at {@link dev.crossq.engine.pushdown.fetch.Fetch}. */
@NullMarked
package dev.crossq.engine.pushdown.fetch;

import org.jspecify.annotations.NullMarked;
