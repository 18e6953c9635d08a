/**
 * The wire. A {@link dev.crossq.ccs.http.Connection} exchanges JSON with one cluster. It stands on {@link
 * dev.crossq.ccs.http.Transport}, {@link dev.crossq.ccs.http.Retries} and {@link dev.crossq.ccs.http.AwsSigner}, which
 * serve any HTTP server.
 */
@NullMarked
package dev.crossq.ccs.http;

import org.jspecify.annotations.NullMarked;
