/** The commands that choose rows or put them in order. */
@NullMarked
package dev.crossq.engine.ppl.row;

import org.jspecify.annotations.NullMarked;
