/** Reads documents ({@link dev.crossq.ccs.scan.Scans}) and groups ({@link dev.crossq.ccs.scan.BucketScan}) page by page. */
@NullMarked
package dev.crossq.ccs.scan;

import org.jspecify.annotations.NullMarked;
