/** Indices as tables: their mappings merged into one schema. Depends on the plan and on the {@code ccs} module. */
@NullMarked
package dev.crossq.engine.source;

import org.jspecify.annotations.NullMarked;
