/**
 * Talking to OpenSearch and Elasticsearch clusters, with no knowledge of any query language. This package holds what
 * the others share: settings, failures and the {@link dev.crossq.ccs.Activity} of one statement. Those depend one way:
 * {@code resolve}, {@code search}, {@code document}, {@code schema}, {@code http}. Start at {@link dev.crossq.ccs.resolve.Clusters}.
 */
@NullMarked
package dev.crossq.ccs;

import org.jspecify.annotations.NullMarked;
