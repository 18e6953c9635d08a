/** The run from which the launcher learns which classes to put in its class-data archive. */
@NullMarked
package dev.crossq.dist.startup;

import org.jspecify.annotations.NullMarked;
