/**
 * The families of scalar functions on conditions, numbers, text, addresses, arrays and JSON. An entry is a DuckDB
 * template where that means the same, and Java where it does not.
 */
@NullMarked
package dev.crossq.engine.function.scalar;

import org.jspecify.annotations.NullMarked;
