/**
 * Runs one statement's plans. {@link dev.crossq.engine.execution.Preparation} takes a plan through the optimizer and
 * pushdown, and {@link dev.crossq.engine.execution.Executor} streams what can be streamed and loads the rest into DuckDB.
 */
@NullMarked
package dev.crossq.engine.execution;

import org.jspecify.annotations.NullMarked;
