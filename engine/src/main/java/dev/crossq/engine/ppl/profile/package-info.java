/** {@code fieldsummary} and {@code contrast}, which count the values of every field. Start at {@link dev.crossq.engine.ppl.profile.ValueCounts}. */
@NullMarked
package dev.crossq.engine.ppl.profile;

import org.jspecify.annotations.NullMarked;
