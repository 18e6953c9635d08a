/**
 * The interactive shell. {@link dev.crossq.cli.shell.Shell} reads entries and hands them to a backslash
 * {@link dev.crossq.cli.shell.BackslashCommand} or to the {@link dev.crossq.cli.shell.ShellSession}, which runs statements.
 */
@NullMarked
package dev.crossq.cli.shell;

import org.jspecify.annotations.NullMarked;
