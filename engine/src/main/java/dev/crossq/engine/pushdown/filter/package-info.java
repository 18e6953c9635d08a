/** Translates conditions to query DSL, by what is known of a group of indices and its fields. */
@NullMarked
package dev.crossq.engine.pushdown.filter;

import org.jspecify.annotations.NullMarked;
