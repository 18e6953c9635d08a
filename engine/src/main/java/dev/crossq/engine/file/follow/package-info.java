/**
 * Gives the lines of growing and rotated files, and of stdin, a piece at a time. Each piece is a small file of whole
 * events, which is then read as any other log is. Start at {@link dev.crossq.engine.file.follow.LineFeed}.
 */
@NullMarked
package dev.crossq.engine.file.follow;

import org.jspecify.annotations.NullMarked;
