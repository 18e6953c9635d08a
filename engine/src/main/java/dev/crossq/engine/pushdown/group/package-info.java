/** Translates a grouping to aggregations, audits their buckets, and reads them as rows. */
@NullMarked
package dev.crossq.engine.pushdown.group;

import org.jspecify.annotations.NullMarked;
