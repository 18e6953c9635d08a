/** The {@code crossq} command. {@link dev.crossq.cli.Main} reads the flags and starts a script, checks or the shell. */
@NullMarked
package dev.crossq.cli;

import org.jspecify.annotations.NullMarked;
