/** The process around crossq: its streams, variables, signals and exit status, and what it tells the user on stderr. */
@NullMarked
package dev.crossq.cli.host;

import org.jspecify.annotations.NullMarked;
