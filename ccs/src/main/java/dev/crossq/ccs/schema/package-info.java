/** What an index maps: its fields, what queries see of each, and where each one's values can be read. */
@NullMarked
package dev.crossq.ccs.schema;

import org.jspecify.annotations.NullMarked;
