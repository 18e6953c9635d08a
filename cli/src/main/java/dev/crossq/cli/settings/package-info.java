/**
 * What the user asked for. {@link dev.crossq.cli.settings.Flag} lists every setting once; flags, variables and the
 * config file each give a layer of values, and {@link dev.crossq.cli.settings.Settings} reads through the layers.
 */
@NullMarked
package dev.crossq.cli.settings;

import org.jspecify.annotations.NullMarked;
