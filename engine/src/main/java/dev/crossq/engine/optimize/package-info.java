/**
 * Rewrites that keep a plan's answer and bring filters, sorts and limits next to the scans, where a cluster can take
 * them. Each {@link dev.crossq.engine.optimize.Rule} is one file, listed in {@link dev.crossq.engine.optimize.Optimizer}.
 */
@NullMarked
package dev.crossq.engine.optimize;

import org.jspecify.annotations.NullMarked;
