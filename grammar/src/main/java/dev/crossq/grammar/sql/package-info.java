/** Syntax trees of SQL queries. Start at {@link dev.crossq.grammar.sql.SqlQuery}. */
@NullMarked
package dev.crossq.grammar.sql;

import org.jspecify.annotations.NullMarked;
