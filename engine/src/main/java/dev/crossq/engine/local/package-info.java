/**
 * Local execution in an embedded DuckDB: {@link dev.crossq.engine.local.PlanWriter} turns a plan into SQL, and a
 * statement's {@link dev.crossq.engine.local.Workspace} runs it. Nothing outside this package knows the driver.
 */
@NullMarked
package dev.crossq.engine.local;

import org.jspecify.annotations.NullMarked;
