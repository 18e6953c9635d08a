/**
 * Results as bytes. {@link dev.crossq.cli.output.Format} picks a streaming {@link dev.crossq.cli.output.RowWriter}, and
 * a {@link dev.crossq.cli.output.Destination} is where it writes.
 */
@NullMarked
package dev.crossq.cli.output;

import org.jspecify.annotations.NullMarked;
