/** Functions that only a cluster can answer. Each builds a piece of query DSL, which a scan reads as a column. */
@NullMarked
package dev.crossq.engine.function.relevance;

import org.jspecify.annotations.NullMarked;
