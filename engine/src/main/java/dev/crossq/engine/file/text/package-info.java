/**
 * CSV, TSV, JSON and log files. DuckDB or Jackson splits the records; the rules for how people lay out and spell them are here. Start at {@link dev.crossq.engine.file.text.TextPart}.
 */
@NullMarked
package dev.crossq.engine.file.text;

import org.jspecify.annotations.NullMarked;
