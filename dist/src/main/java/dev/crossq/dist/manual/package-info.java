/** Writes the archive's man page and completion scripts from the command's own flags, at build time. */
@NullMarked
package dev.crossq.dist.manual;

import org.jspecify.annotations.NullMarked;
