/** Searches that give the whole answer or fail: single requests, scans under a point in time, and paged aggregations. */
@NullMarked
package dev.crossq.ccs.search;

import org.jspecify.annotations.NullMarked;
