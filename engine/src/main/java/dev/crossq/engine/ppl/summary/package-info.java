/** The commands that compute aggregates, for groups or beside each row. */
@NullMarked
package dev.crossq.engine.ppl.summary;

import org.jspecify.annotations.NullMarked;
