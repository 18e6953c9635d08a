package dev.crossq.engine.file.text;

import dev.crossq.engine.FileFormat;
import dev.crossq.engine.type.Conversions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A pass over text files that finds their columns and types, and counts their rows. */
final class Survey {
    /** So many rows at the start of a file are read whole, whichever columns are used. */
    static final int FIRST_ROWS = 1000;

    private final List<TextFile> files;
    private final Predicate<String> used;
    private final Map<String, Profile> profiles = new LinkedHashMap<>();
    private final Map<String, TextColumn> columns = new LinkedHashMap<>();
    private final Set<Character> separators = new HashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private final long[] rowCounts;
    private List<String> alsoNested = List.of();
    private long rowsRead;

    /** The types are sure only for the columns that are {@code used}. */
    Survey(List<TextFile> files, Predicate<String> used, Conversions conversions) {
        this.files = files;
        this.used = used;
        this.rowCounts = new long[files.size()];
        readAll();
        if (!files.get(0).isDelimited()) {
            alsoNested = profiles.keySet().stream()
                    .filter(name -> Profile.isNestedIn(profiles, name))
                    .toList();
        }
        if (!alsoNested.isEmpty()) {
            profiles.replaceAll((name, incomplete) -> new Profile());
            readAll();
        }
        Regions regions = new Regions(profiles.values(), separators);
        profiles.forEach((name, profile) -> columns.put(name, new TextColumn(name, profile, regions, conversions)));
        if (files.get(0).format() == FileFormat.LOG) {
            columns.put(LogRecords.MESSAGE, TextColumn.ofText(conversions));
        }
    }

    Map<String, TextColumn> columns() {
        return columns;
    }

    /** The column with this name, or else the member at this path. */
    @Nullable
    TextColumn column(String path) {
        TextColumn column = columns.get(path);
        int dot = path.indexOf('.');
        TextColumn object = column == null && dot > 0 ? columns.get(path.substring(0, dot)) : null;
        return object == null ? column : object.member(path.substring(dot + 1));
    }

    long[] rowCounts() {
        return rowCounts;
    }

    /** The dotted names that some rows of JSON spell as objects. */
    List<String> alsoNested() {
        return alsoNested;
    }

    /** What the user should know about how the rows were read. */
    List<String> warnings() {
        return warnings;
    }

    private void readAll() {
        for (int i = 0; i < files.size(); i++) {
            try {
                rowCounts[i] = read(files.get(i));
                separators.add(files.get(i).separator());
            } catch (IOException e) {
                throw files.get(i).failure(e);
            }
        }
    }

    /** Adds a file's values to the profiles, and counts its rows. */
    private long read(TextFile file) throws IOException {
        rowsRead = 0;
        try (Records records = file.open(name -> rowsRead < FIRST_ROWS || used.test(name), alsoNested)) {
            Supplier<String> place = () -> file.name() + ", line " + records.line();
            List<Profile> byPosition = new ArrayList<>();
            Runnable meetColumns = () -> {
                while (byPosition.size() < records.names().size()) {
                    byPosition.add(
                            profiles.computeIfAbsent(records.names().get(byPosition.size()), unused -> new Profile()));
                }
            };
            Records.Sink row = (column, value) -> {
                meetColumns.run();
                byPosition.get(column).add(value, place);
            };
            while (rowsRead < file.rowsLookedAt() && records.next(row)) {
                if (++rowsRead == FIRST_ROWS) {
                    byPosition.forEach(Profile::endFirstRows);
                }
            }
            meetColumns.run();
            if (records instanceof DelimitedRecords delimited) {
                reviewHeader(file, delimited, byPosition);
            }
            records.remarks().forEach(remark -> warnings.add(file.name() + ": " + remark));
            return rowsRead;
        }
    }

    /** Drops the columns that have neither name nor values, and makes sure that the header is not the first row. */
    private void reviewHeader(TextFile file, DelimitedRecords records, List<Profile> byPosition) throws IOException {
        List<String> overValues = new ArrayList<>();
        for (int i = 0; i < byPosition.size(); i++) {
            String heading = records.heading(i);
            Profile profile = byPosition.get(i);
            if ((heading == null || heading.isBlank()) && profile.typed + profile.texts == 0 && !profile.objects) {
                profiles.remove(records.names().get(i));
            } else if (heading != null && profile.isTyped()) {
                overValues.add(heading);
            }
        }
        if (!overValues.isEmpty() && overValues.stream().allMatch(heading -> Spellings.read(heading) != null)) {
            String doubt = " has values such as " + Profile.quoted(overValues.get(0))
                    + " for the names of columns; if it is a row, add a line of names above it";
            // A pivot table has values for all its names but the first.
            if (overValues.size() != profiles.size() - 1
                    || overValues.size() == 1
                    || byPosition.get(0).isTyped()) {
                throw new Records.Malformed(records.headerLine(), doubt);
            }
            warnings.add(file.name() + ": line " + records.headerLine() + doubt);
        }
    }
}
