/**
 * The functions of neighbouring languages, each as a row that says what it means in the catalogue's terms. Start at
 * {@link dev.crossq.engine.function.spelling.Spellings}. To add one, add a row to its language's table.
 */
@NullMarked
package dev.crossq.engine.function.spelling;

import org.jspecify.annotations.NullMarked;
