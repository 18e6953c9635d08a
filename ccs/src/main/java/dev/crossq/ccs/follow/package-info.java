/**
 * Reads each document of a source once, as it becomes searchable. Start at {@link dev.crossq.ccs.follow.ChangeFeed}.
 *
 * <p>A shard numbers its writes with {@code _seq_no}, whatever their timestamps say, and its replicas use the same
 * numbers. So a {@link dev.crossq.ccs.follow.ShardProgress} for each shard tells exactly what has not been read yet.
 */
@NullMarked
package dev.crossq.ccs.follow;

import org.jspecify.annotations.NullMarked;
