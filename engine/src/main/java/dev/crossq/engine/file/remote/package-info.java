/**
 * Files over HTTP and in S3. An {@link dev.crossq.engine.file.remote.Origin} says where requests go, a {@link dev.crossq.engine.file.remote.Download} fetches ranges of one version of a file, and a {@link dev.crossq.engine.file.remote.RemoteFile} puts those that a query needs into a sparse local copy. Start at {@link dev.crossq.engine.file.remote.RemoteHosts}.
 */
@NullMarked
package dev.crossq.engine.file.remote;

import org.jspecify.annotations.NullMarked;
