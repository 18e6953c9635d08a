/**
 * What both languages need to turn syntax into a typed plan. A {@link dev.crossq.engine.analysis.Relation} is a plan
 * with the names in {@link dev.crossq.engine.analysis.Scope}; commands and clauses take one and give the next, with an
 * {@link dev.crossq.engine.analysis.ExpressionAnalyzer} for their expressions.
 *
 * <p>Choosing, ordering and renaming fields changes only the scope. Columns that nothing uses are pruned later.
 */
@NullMarked
package dev.crossq.engine.analysis;

import org.jspecify.annotations.NullMarked;
