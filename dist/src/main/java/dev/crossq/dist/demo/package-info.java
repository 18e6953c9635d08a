/** What {@code --demo} starts: two linked nodes with generated logs and users. Start at {@link dev.crossq.dist.demo.LocalDemo}. */
@NullMarked
package dev.crossq.dist.demo;

import org.jspecify.annotations.NullMarked;
