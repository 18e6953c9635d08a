/** The commands that lay a summary out for reading: charts, values turned into columns, and totals. */
@NullMarked
package dev.crossq.engine.ppl.pivot;

import org.jspecify.annotations.NullMarked;
