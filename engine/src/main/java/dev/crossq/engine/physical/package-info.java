/**
 * Turns a logical plan into a tree of {@link dev.crossq.engine.physical.Stage}s, which says where each step runs. Start at
 * {@link dev.crossq.engine.physical.Planner}. Nothing here sends a request.
 */
@NullMarked
package dev.crossq.engine.physical;

import org.jspecify.annotations.NullMarked;
