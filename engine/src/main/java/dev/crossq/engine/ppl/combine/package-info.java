/** The commands that join or append other rows. */
@NullMarked
package dev.crossq.engine.ppl.combine;

import org.jspecify.annotations.NullMarked;
