/**
 * What every step of the engine and its callers share: a statement's options, its {@link dev.crossq.engine.Result}
 * and its {@link dev.crossq.engine.QueryException}. Start reading at {@link dev.crossq.engine.session.Session}.
 */
@NullMarked
package dev.crossq.engine;

import org.jspecify.annotations.NullMarked;
