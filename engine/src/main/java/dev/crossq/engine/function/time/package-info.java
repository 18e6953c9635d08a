/**
 * The families of date and time functions. Timestamps are instants; a function that deals in days, months or readings
 * of a clock sees them through {@link dev.crossq.engine.function.WallClock}.
 */
@NullMarked
package dev.crossq.engine.function.time;

import org.jspecify.annotations.NullMarked;
