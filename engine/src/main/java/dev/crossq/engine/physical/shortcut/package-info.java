/** Rewrites that ask a cluster something small first, so that the rest of a plan reads less. */
@NullMarked
package dev.crossq.engine.physical.shortcut;

import org.jspecify.annotations.NullMarked;
