/** The commands that match, take apart, rewrite and convert text, each row by itself. */
@NullMarked
package dev.crossq.engine.ppl.text;

import org.jspecify.annotations.NullMarked;
