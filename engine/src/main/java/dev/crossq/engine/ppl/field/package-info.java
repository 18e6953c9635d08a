/** The commands that compute, choose and rename fields. */
@NullMarked
package dev.crossq.engine.ppl.field;

import org.jspecify.annotations.NullMarked;
