/**
 * Lowers the piped language to plans. Start at {@link dev.crossq.engine.ppl.PplPlanner}. To add a command, write a
 * {@link dev.crossq.engine.ppl.Lowering} for its syntax tree and name it in {@link dev.crossq.engine.ppl.Commands}.
 */
@NullMarked
package dev.crossq.engine.ppl;

import org.jspecify.annotations.NullMarked;
