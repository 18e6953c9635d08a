/**
 * One statement's view of the clusters. Start at {@link dev.crossq.ccs.view.View}, which hands out the
 * {@link dev.crossq.ccs.view.Searcher}s that all of the statement's searches go through.
 */
@NullMarked
package dev.crossq.ccs.view;

import org.jspecify.annotations.NullMarked;
