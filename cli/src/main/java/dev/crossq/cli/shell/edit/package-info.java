/** Typing in the shell: when Enter runs a statement, highlighting and history. */
@NullMarked
package dev.crossq.cli.shell.edit;

import org.jspecify.annotations.NullMarked;
