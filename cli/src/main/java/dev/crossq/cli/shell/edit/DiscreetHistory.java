package dev.crossq.cli.shell.edit;

import java.time.Instant;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** History that leaves out whatever looks as if it held a secret. */
final class DiscreetHistory extends DefaultHistory {
    private static final String SECRET_NAME = "(pass(word|wd)?|secret|token|api.?key|credential|http.?header)";
    private static final Pattern SECRET = Pattern.compile(
            String.join(
                    "|",
                    "://[^/\\s]*@", // a user and password in a URL
                    "https?://[^\\s'\"`?]*+\\?", // a signed URL
                    "^\\s*\\\\(c|connect)\\s.*(@|\\s-)",
                    "^\\s*\\\\set\\s+-*u(ser)?\\b.*:",
                    "^\\s*\\\\(set|param)\\s+[^\\s=]*" + SECRET_NAME,
                    "^\\s*\\\\(n|run)\\s.*" + SECRET_NAME + "\\w*="),
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

    static boolean holdsSecret(String line) {
        return SECRET.matcher(line).find();
    }

    @Override
    public void add(Instant time, String line) {
        if (!holdsSecret(line)) {
            super.add(time, line);
        }
    }
}
