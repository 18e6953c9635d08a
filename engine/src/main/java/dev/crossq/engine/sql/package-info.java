/**
 * Lowers SQL queries to plans. {@link dev.crossq.engine.sql.SqlPlanner} handles WITH, set operations and limits, and
 * hands each SELECT to {@link dev.crossq.engine.sql.SelectPlanner}, which applies its clauses in order.
 */
@NullMarked
package dev.crossq.engine.sql;

import org.jspecify.annotations.NullMarked;
