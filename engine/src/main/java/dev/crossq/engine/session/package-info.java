/**
 * The way into the engine. A {@link dev.crossq.engine.session.Session} holds the connections, and takes each statement
 * through parsing, analysis and execution. No other package of the engine uses this one.
 */
@NullMarked
package dev.crossq.engine.session;

import org.jspecify.annotations.NullMarked;
