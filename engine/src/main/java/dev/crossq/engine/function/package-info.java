/**
 * The function catalogue, shared by both languages. One {@link dev.crossq.engine.function.FunctionEntry} feeds type
 * checks, SQL, help, completion and the reference pages.
 *
 * <p>To add a function, add an entry to its family's class, with a summary and an example, and a spec case. Most need
 * only a signature and a DuckDB template or a Java lambda; one that must see its arguments' syntax takes a binder.
 * Then list its names in {@link dev.crossq.engine.function.Family}, and refresh the reference pages by running {@code
 * ReferencePagesTest} with {@code -Dreference.update}.
 */
@NullMarked
package dev.crossq.engine.function;

import org.jspecify.annotations.NullMarked;
