/**
 * Statements and backslash commands, one after another. An {@link dev.crossq.cli.command.Interpreter} carries them out
 * in a {@link dev.crossq.cli.command.CommandSession}, which is either the shell or a script's
 * {@link dev.crossq.cli.command.BatchRun}.
 */
@NullMarked
package dev.crossq.cli.command;

import org.jspecify.annotations.NullMarked;
