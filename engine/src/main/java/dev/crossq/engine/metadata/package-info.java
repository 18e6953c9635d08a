/**
 * SHOW and DESCRIBE, for both languages. They ask the clusters during analysis and become constant rows, which later
 * commands can filter like any others. Start at {@link dev.crossq.engine.metadata.MetadataPlanner}.
 */
@NullMarked
package dev.crossq.engine.metadata;

import org.jspecify.annotations.NullMarked;
