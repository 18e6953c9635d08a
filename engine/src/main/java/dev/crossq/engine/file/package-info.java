/**
 * Files as tables, and results as Parquet. A {@link dev.crossq.engine.file.FileStore} turns a location into local bytes, and a format's table reads them. Start at {@link dev.crossq.engine.file.FileSources}.
 */
@NullMarked
package dev.crossq.engine.file;

import org.jspecify.annotations.NullMarked;
