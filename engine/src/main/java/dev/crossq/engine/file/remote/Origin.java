package dev.crossq.engine.file.remote;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.http.Reply;
import java.util.Map;

/** Where the requests for one file, or one listing, go. Thread-safe. */
interface Origin {
    /** The location for messages, with no secrets in it. */
    String name();

    /** Makes one attempt. The handler gets a success, or the server's refusal of a range; all else is thrown. */
    <T> T get(Map<String, String> headers, Activity activity, Reply.Handler<T> handler);
}
