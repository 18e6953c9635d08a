/**
 * Talking to OpenSearch and Elasticsearch clusters, with no knowledge of any query language. This package holds what
 * the others share: settings, failures and the {@link dev.crossq.ccs.Activity} of one statement.
 */
@NullMarked
package dev.crossq.ccs;

import org.jspecify.annotations.NullMarked;
