/** The commands that start a pipeline, and the terms of a search. */
@NullMarked
package dev.crossq.engine.ppl.source;

import org.jspecify.annotations.NullMarked;
