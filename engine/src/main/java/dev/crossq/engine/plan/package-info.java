/**
 * The typed plan that both languages lower to: a few relational nodes ({@link dev.crossq.engine.plan.Plan}) over
 * expressions ({@link dev.crossq.engine.plan.Expr}). Nodes are immutable, and name columns by id. Depends only on types.
 */
@NullMarked
package dev.crossq.engine.plan;

import org.jspecify.annotations.NullMarked;
