package dev.crossq.cli.settings;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Elastic Cloud's name for a deployment: a label, a colon, and {@code domain[:port]$cluster[:port]$kibana} in base64. */
final class CloudId {
    private static final Pattern ENCODED = Pattern.compile("(?:[^/@]*:)?([A-Za-z0-9+/]{16,}={0,2})");
    private static final Pattern DECODED = Pattern.compile("([\\w.-]+)(:\\d+)?\\$([\\w-]+)(:\\d+)?(?:\\$.*)?");

    private CloudId() {}

    /** The cluster's URL, if the endpoint is such an ID. */
    static Optional<String> url(Value endpoint) {
        Matcher encoded = ENCODED.matcher(endpoint.text().strip());
        Matcher parts = DECODED.matcher(encoded.matches() ? decoded(encoded.group(1)) : "");
        if (parts.matches()) {
            String port = Objects.requireNonNullElse(parts.group(4), Objects.requireNonNullElse(parts.group(2), ""));
            return Optional.of("https://" + parts.group(3) + "." + parts.group(1) + port);
        } else if (endpoint.origin().matches("(?i).*cloud.id")) {
            throw endpoint.invalid("a Cloud ID, as the page of a deployment shows it");
        }
        return Optional.empty();
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
