/** The documents that a fetch selects, and the checks that tell whether what it assumes of them holds. */
@NullMarked
package dev.crossq.engine.pushdown.guard;

import org.jspecify.annotations.NullMarked;
