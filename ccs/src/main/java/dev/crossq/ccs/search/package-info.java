/** Single searches that give the whole answer or fail, and the scopes that they search. */
@NullMarked
package dev.crossq.ccs.search;

import org.jspecify.annotations.NullMarked;
