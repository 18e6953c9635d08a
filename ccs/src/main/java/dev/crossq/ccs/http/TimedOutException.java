package dev.crossq.ccs.http;

import dev.crossq.ccs.ClusterException;
import java.time.Duration;
import org.apache.hc.core5.http.HttpHost;

/** An exchange took longer than its limit. It is not retried, as a search that is too slow would only be so again. */
final class TimedOutException extends ClusterException {
    TimedOutException(HttpHost host, Duration limit) {
        super(
                Kind.FAILED,
                "timed out: " + host + " did not answer within "
                        + (limit.toMillisPart() == 0 ? limit.toSeconds() + "s" : limit.toMillis() + "ms")
                        + "; --timeout allows longer");
    }
}
