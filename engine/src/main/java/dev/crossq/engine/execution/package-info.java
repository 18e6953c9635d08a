/**
 * Runs a tree of stages. {@link dev.crossq.engine.execution.Execution} holds what one run opens, and
 * {@link dev.crossq.engine.execution.Executor} has a method for each kind of stage.
 */
@NullMarked
package dev.crossq.engine.execution;

import org.jspecify.annotations.NullMarked;
