package dev.crossq.ccs.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.RecordingInput;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.time.Duration;

/** Hands a successful response to a {@link BodyReader}, having made sure that it is JSON and fits in memory. */
final class JsonBody {

    private JsonBody() {}

    /** @param cluster how to speak of it in a sentence */
    static <T> T read(Reply reply, String cluster, long mostBytes, BodyReader<T> reader) throws IOException {
        PushbackInputStream body = new PushbackInputStream(new Bounded(reply.body(), cluster, mostBytes));
        int first = body.read();
        while (Character.isWhitespace(first)) {
            first = body.read();
        }
        if (first < 0) {
            throw new RetryableException(cluster + " sent an empty answer");
        }
        body.unread(first);
        if (first != '{' && first != '[') {
            throw new ClusterException(
                    ClusterException.Kind.FAILED,
                    cluster + " answered with a page that is not JSON (\"" + ServerText.summary(reply.text(body))
                            + "\") from " + Urls.withoutSecrets(reply.url())
                            + "; it may be a proxy or a login page instead of the cluster's API");
        }
        try (JsonParser parser = Json.FACTORY.createParser(new RecordingInput(body))) {
            // Closing the stream would wait for the rest of a response that has been given up.
            parser.disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
            parser.nextToken();
            T result = reader.read(parser);
            body.transferTo(OutputStream.nullOutputStream());
            return result;
        } catch (StreamConstraintsException e) {
            throw new ClusterException(
                    ClusterException.Kind.FAILED,
                    cluster + " sent JSON past the limits of nesting or length: "
                            + e.getOriginalMessage().replaceFirst(", from `.*`", ""),
                    e);
        } catch (JsonProcessingException e) {
            throw new RetryableException(cluster + " sent JSON that is cut short or damaged", Duration.ZERO, e);
        }
    }

    /** Trips as a cluster's circuit breaker does, so that callers have one way to shrink a page. */
    private static final class Bounded extends FilterInputStream {
        private final String cluster;
        private final long most;
        private long count;

        Bounded(InputStream in, String cluster, long most) {
            super(in);
            this.cluster = cluster;
            this.most = most;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = super.read(buffer, offset, length);
            count += read;
            if (count > most) {
                throw new ResponseException(
                        ClusterException.Kind.FAILED,
                        "one answer from " + cluster + " is over " + (most >> 20)
                                + " MB, which is too much for this process's memory; ask for fewer fields or a smaller --page-size",
                        429,
                        Json.object("error", Json.object().put("type", ResponseException.CIRCUIT_BREAKER)));
            }
            return read;
        }
    }
}
