/**
 * Starts real, throwaway OpenSearch and Elasticsearch nodes for the demo and the tests. Start at {@link
 * dev.crossq.dist.node.NodeLauncher}.
 */
@NullMarked
package dev.crossq.dist.node;

import org.jspecify.annotations.NullMarked;
