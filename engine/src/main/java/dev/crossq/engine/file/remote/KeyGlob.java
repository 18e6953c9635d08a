package dev.crossq.engine.file.remote;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A pattern of S3 keys: {@code *}, {@code ?} and {@code [a-z]} within a folder, {@code **} across folders, and {@code {a,b}}. */
final class KeyGlob {
    private static final Pattern WILDCARD = Pattern.compile("\\*\\*/?|[*?]|\\[!?[^]/!][^]/]*]|\\{[^{}]*}");
    /** Spark and Hive keep their markers and unfinished output under such names. */
    private static final Pattern HIDDEN = Pattern.compile("(?<=^|/)(?:\\.|_[^/=]*/)");

    private final String glob;
    private final String prefix;
    private final Pattern pattern;

    KeyGlob(String glob) {
        this.glob = glob;
        Matcher first = WILDCARD.matcher(glob);
        this.prefix = first.find() ? glob.substring(0, first.start()) : glob;
        this.pattern = Pattern.compile(regex(glob), Pattern.DOTALL);
    }

    boolean hasWildcards() {
        return !prefix.equals(glob);
    }

    /** What all matching keys start with. */
    String prefix() {
        return prefix;
    }

    /** Whether a match may lie in a folder below the prefix. */
    boolean isDeep() {
        return glob.indexOf('/', prefix.length()) >= 0 || glob.contains("**");
    }

    /** A hidden file or folder matches only where the pattern spells out such a name. */
    boolean matches(String key) {
        return !key.endsWith("/")
                && pattern.matcher(key).matches()
                && HIDDEN.matcher(key).results().count()
                        <= HIDDEN.matcher(glob).results().count();
    }

    private static String regex(String glob) {
        StringBuilder regex = new StringBuilder();
        int end = 0;
        for (Matcher found = WILDCARD.matcher(glob); found.find(); end = found.end()) {
            String inner = found.group().substring(1, Math.max(1, found.group().length() - 1));
            regex.append(Pattern.quote(glob.substring(end, found.start())))
                    .append(
                            switch (found.group()) {
                                case "**/" -> "(?:.*/)?";
                                case "**" -> ".*";
                                case "*" -> "[^/]*";
                                case "?" -> "[^/]";
                                default ->
                                    found.group().startsWith("{")
                                            ? Arrays.stream(inner.split(",", -1))
                                                    .map(KeyGlob::regex)
                                                    .collect(Collectors.joining("|", "(?:", ")"))
                                            : characters(inner);
                            });
        }
        return regex.append(Pattern.quote(glob.substring(end))).toString();
    }

    private static String characters(String set) {
        boolean negated = set.startsWith("!");
        String members = Pattern.compile("(?s)(.)(?:-(.))?")
                .matcher(set.substring(negated ? 1 : 0))
                .results()
                .map(member -> {
                    int from = member.group(1).codePointAt(0);
                    int to = member.group(2) == null
                            ? from
                            : Math.max(from, member.group(2).codePointAt(0));
                    return "\\x{" + Integer.toHexString(from) + "}-\\x{" + Integer.toHexString(to) + "}";
                })
                .collect(Collectors.joining());
        return (negated ? "[^/" : "[") + members + "]";
    }
}
