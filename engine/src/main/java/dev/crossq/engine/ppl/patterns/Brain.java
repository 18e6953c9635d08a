package dev.crossq.engine.ppl.patterns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The log parser of Yu et al., "Brain: Log Parsing with Bidirectional Parallel Tree" (2023). Words that are equally
 * frequent at their positions tend to be a line's fixed text. Lines that agree in this form a family, within which a
 * position that holds too many different words is a variable.
 *
 * <p>Give it every line to {@link #count}, then every line to {@link #compare}. After that, any thread may ask for
 * patterns.
 */
final class Brain {

    private static final String SEPARATORS = " \t\n\013\f\r,+";
    private static final Pattern REPEATED_MARKS = Pattern.compile("(?:<\\*>){2,}+");
    private static final int MOST_REMEMBERED = 50_000;

    /** Lines of so many words, of which {@code fixed} occur {@code frequency} times. */
    private record Family(int length, long frequency, int fixed) {}

    private final long variableAt;
    private final double leastShare;

    /** For each position, how often each word stands there. */
    private final List<Map<String, Long>> counts = new ArrayList<>();

    /** For each position of a family, as many of its different words as it takes to tell a variable. */
    private final Map<Family, List<Set<String>>> variants = new HashMap<>();

    private final Map<String, String> patterns = new ConcurrentHashMap<>();

    Brain(long variableAt, double leastShare) {
        this.variableAt = variableAt;
        this.leastShare = leastShare;
    }

    void count(String line, long times) {
        List<String> words = words(line);
        while (counts.size() < words.size()) {
            counts.add(new HashMap<>());
        }
        for (int i = 0; i < words.size(); i++) {
            counts.get(i).merge(words.get(i), times, Long::sum);
        }
    }

    void compare(String line) {
        List<String> words = words(line);
        List<Set<String>> seen = variants.computeIfAbsent(
                family(frequencies(words)),
                family -> Stream.<Set<String>>generate(HashSet::new)
                        .limit(family.length)
                        .toList());
        for (int i = 0; i < words.size(); i++) {
            if (seen.get(i).size() <= variableAt) {
                seen.get(i).add(words.get(i));
            }
        }
    }

    /** Masked lines mostly repeat, so the first ones' patterns are remembered. */
    String patternOf(String line) {
        String known = patterns.get(line);
        if (known == null) {
            known = pattern(words(line));
            if (patterns.size() < MOST_REMEMBERED) {
                patterns.put(line, known);
            }
        }
        return known;
    }

    private String pattern(List<String> words) {
        long[] frequency = frequencies(words);
        Family family = family(frequency);
        List<Set<String>> seen = variants.get(family);
        StringJoiner joined = new StringJoiner(" ");
        for (int i = 0; i < words.size(); i++) {
            int different = seen == null ? 0 : seen.get(i).size();
            boolean varies = frequency[i] > family.frequency
                    ? different > 1
                    : frequency[i] < family.frequency && different >= variableAt;
            joined.add(varies ? Placeholders.ANY : words.get(i));
        }
        String pattern = joined.toString();
        return pattern.contains("><") ? REPEATED_MARKS.matcher(pattern).replaceAll(Placeholders.ANY) : pattern;
    }

    private static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(line, SEPARATORS); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return words;
    }

    private long[] frequencies(List<String> words) {
        long[] frequency = new long[words.size()];
        for (int i = 0; i < Math.min(words.size(), counts.size()); i++) {
            frequency[i] = counts.get(i).getOrDefault(words.get(i), 0L);
        }
        return frequency;
    }

    /** The largest set of equally frequent words, rare ones aside. Of two such sets the more frequent wins. */
    private Family family(long[] frequency) {
        long[] sorted = frequency.clone();
        Arrays.sort(sorted);
        Family best = new Family(sorted.length, 0, 0);
        int equal = 0;
        for (int i = 0; i < sorted.length; i++) {
            equal = i > 0 && sorted[i] == sorted[i - 1] ? equal + 1 : 1;
            if (equal >= best.fixed && (leastShare == 1 || sorted[i] > sorted[sorted.length - 1] * leastShare)) {
                best = new Family(sorted.length, sorted[i], equal);
            }
        }
        return best;
    }
}
