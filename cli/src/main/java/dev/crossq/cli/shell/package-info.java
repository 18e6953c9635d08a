/**
 * The interactive shell. {@link dev.crossq.cli.shell.Shell} reads entries for the interpreter, and
 * {@link dev.crossq.cli.shell.ShellSession} shows their answers through the {@link dev.crossq.cli.shell.Pager}.
 */
@NullMarked
package dev.crossq.cli.shell;

import org.jspecify.annotations.NullMarked;
