/**
 * Tab completion. A {@link dev.crossq.cli.shell.complete.Spot} says what can stand at the cursor, and
 * {@link dev.crossq.cli.shell.complete.Lookups} fetches the names without holding up the keyboard.
 */
@NullMarked
package dev.crossq.cli.shell.complete;

import org.jspecify.annotations.NullMarked;
