/** The commands that take arrays and objects apart, put them together, or repeat an assignment over them. */
@NullMarked
package dev.crossq.engine.ppl.array;

import org.jspecify.annotations.NullMarked;
