/** {@code crossq check}: named checks from a YAML file, reported as lines and as JUnit XML. */
@NullMarked
package dev.crossq.cli.check;

import org.jspecify.annotations.NullMarked;
