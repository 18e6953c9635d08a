/**
 * CSV, TSV and JSON files. Each is read twice: whole, to learn how it is laid out and what its columns hold, and then for the columns that a statement needs. Start at {@link dev.crossq.engine.file.text.TextPart}.
 */
@NullMarked
package dev.crossq.engine.file.text;

import org.jspecify.annotations.NullMarked;
