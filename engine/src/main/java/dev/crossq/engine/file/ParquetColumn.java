package dev.crossq.engine.file;

import dev.crossq.engine.type.Type;

/**
 * A top-level column of a Parquet file.
 *
 * @param bareFlags if the column is a list that stands for a field with arrays in some rows, the position of the column that says which rows have none; else -1
 */
record ParquetColumn(String name, Type type, int position, StoredType stored, int bareFlags) {}
