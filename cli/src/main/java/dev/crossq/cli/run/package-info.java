/**
 * Running statements to their end. {@link dev.crossq.cli.run.Runner} takes one from text to output, through an
 * {@link dev.crossq.cli.run.Attempt}.
 */
@NullMarked
package dev.crossq.cli.run;

import org.jspecify.annotations.NullMarked;
