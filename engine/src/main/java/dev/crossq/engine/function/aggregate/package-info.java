/** The families of functions over many rows, beyond the counts, sums and extremes that clusters compute. */
@NullMarked
package dev.crossq.engine.function.aggregate;

import org.jspecify.annotations.NullMarked;
