/** The {@code bin} command, whose buckets {@code chart} uses too. */
@NullMarked
package dev.crossq.engine.ppl.bin;

import org.jspecify.annotations.NullMarked;
