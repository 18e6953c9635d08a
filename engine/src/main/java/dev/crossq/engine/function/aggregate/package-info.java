/** The families of functions over many rows: aggregates, and those of windows. */
@NullMarked
package dev.crossq.engine.function.aggregate;

import org.jspecify.annotations.NullMarked;
