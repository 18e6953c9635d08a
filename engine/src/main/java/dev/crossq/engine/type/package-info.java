/**
 * The types of columns and expressions, the Java form of their values, and the conversions between them. Depends on
 * nothing else in the engine. Start at {@link dev.crossq.engine.type.Type}.
 */
@NullMarked
package dev.crossq.engine.type;

import org.jspecify.annotations.NullMarked;
