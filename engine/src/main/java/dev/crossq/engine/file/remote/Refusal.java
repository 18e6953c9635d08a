package dev.crossq.engine.file.remote;

import dev.crossq.ccs.ClusterException;
import dev.crossq.ccs.http.Reply;
import dev.crossq.ccs.http.RetryableException;
import dev.crossq.ccs.http.ServerText;
import dev.crossq.ccs.http.Urls;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's answer that is no success, with the details that object stores give as XML. */
record Refusal(
        int status,
        Duration retryAfter,
        boolean passing,
        String code,
        String message,
        @Nullable String region) {
    /** Whether a reply is one that an origin throws. Some servers answer 501 to a range from the end. */
    static boolean isIn(Reply reply, Map<String, String> asked) {
        return !reply.succeeded() && !(asked.containsKey("Range") && (reply.status() == 416 || reply.status() == 501));
    }

    /** Nothing else of the body is kept, as error pages quote the URL and its secrets. */
    static Refusal of(Reply reply) throws IOException {
        String body = reply.text();
        String region = Objects.requireNonNullElse(reply.header("x-amz-bucket-region"), element(body, "Region"));
        String message = element(body, "Message");
        for (String parameter :
                Objects.requireNonNullElse(reply.url().getRawQuery(), "").split("&", -1)) {
            String value = parameter.substring(parameter.indexOf('=') + 1);
            if (value.length() >= 8 && (message.contains(value) || message.contains(Urls.decode(value)))) {
                message = "";
            }
        }
        return new Refusal(
                reply.status(),
                reply.retryAfter(),
                reply.isTransientFailure() || reply.status() == 500,
                element(body, "Code"),
                message,
                S3Bucket.isRegion(region) ? region : null);
    }

    private static String element(String body, String name) {
        Matcher found = Pattern.compile("<" + name + ">([^<]*)<").matcher(body);
        return found.find() ? ServerText.oneLine(found.group(1)) : "";
    }

    /** @param ifDenied words to add if the server refuses the caller */
    ClusterException failure(String ifDenied) {
        String answer =
                "HTTP " + status + (code.isEmpty() ? "" : " " + code) + (message.isEmpty() ? "" : ": " + message);
        if (status == 404 || status == 410) {
            return new ClusterException(
                    ClusterException.Kind.NOT_FOUND,
                    (code.equals("NoSuchBucket") ? "no such bucket (" : "no such file (") + answer + ")");
        } else if (status == 401 || status == 403 || code.endsWith("Token")) {
            return new ClusterException(ClusterException.Kind.DENIED, "access denied (" + answer + ")" + ifDenied);
        }
        return passing
                ? new RetryableException("the server failed (" + answer + ")", retryAfter, null)
                : new ClusterException(ClusterException.Kind.FAILED, "the server refused the request (" + answer + ")");
    }
}
