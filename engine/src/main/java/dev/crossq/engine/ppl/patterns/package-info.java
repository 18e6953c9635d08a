/** The {@code patterns} command, which finds what log lines have in common. */
@NullMarked
package dev.crossq.engine.ppl.patterns;

import org.jspecify.annotations.NullMarked;
