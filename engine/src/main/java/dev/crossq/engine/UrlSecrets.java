package dev.crossq.engine;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps what may be secret in a URL out of messages that quote a statement. */
public final class UrlSecrets {
    /** After a colon that starts no port, a slash may be part of the password, as in AWS's secret keys. */
    private static final Pattern USER = Pattern.compile("://([^/\\s'\"`]*|\\w+:(?!\\d+/)[^\\s'\"`]{1,256})@");

    private static final Pattern QUERY = Pattern.compile("(?i)https?://[^\\n'\"`?]{1,4096}+\\?([^\\s\"`]*[^\\s'\"`])");

    private UrlSecrets() {}

    /** Stars out each URL's user, password and query, leaving every other character in its place. */
    public static String hide(String text) {
        char[] shown = text.toCharArray();
        for (Pattern secret : List.of(USER, QUERY)) {
            secret.matcher(text).results().forEach(found -> Arrays.fill(shown, found.start(1), found.end(1), '*'));
        }
        return new String(shown);
    }
}
