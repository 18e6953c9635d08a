package dev.crossq.engine.file;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts rotated logs in the order in which they were written: {@code a.log-20260301}, {@code a.log.2.gz}, {@code a.log.1}, {@code a.log}. */
public final class Rotation {
    private static final Pattern NAME = Pattern.compile("(?s)(.*?)(?:\\.(\\d{1,3})|([-._]\\d{4}[-.\\d_]*))?(?:\\.gz)?");

    /** {@code age} is 0 for the file that is being written. */
    private record Place(SourceFile file, String log, int age) {}

    private Rotation() {}

    /** The files come in order of name, which is the order of their dates. */
    public static List<SourceFile> oldestFirst(List<SourceFile> files) {
        return files.stream()
                .map(Rotation::place)
                .sorted(Comparator.comparing(Place::log).thenComparingInt(place -> -place.age()))
                .map(Place::file)
                .toList();
    }

    private static Place place(SourceFile file) {
        Matcher name = NAME.matcher(file.name());
        if (!name.matches()) {
            throw new IllegalStateException(file.name());
        }
        int age = name.group(2) != null
                ? 1 + Integer.parseInt(name.group(2))
                : name.group(3) != null ? Integer.MAX_VALUE : 0;
        return new Place(file, name.group(1), age);
    }
}
