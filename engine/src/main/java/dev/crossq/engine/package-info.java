/**
 * The engine's public face: a {@link dev.crossq.engine.Session} takes a statement and gives a schema and batches of
 * rows, or a {@link dev.crossq.engine.QueryException}.
 */
@NullMarked
package dev.crossq.engine;

import org.jspecify.annotations.NullMarked;
