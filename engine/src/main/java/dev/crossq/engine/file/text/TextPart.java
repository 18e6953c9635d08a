package dev.crossq.engine.file.text;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.file.FileErrors;
import dev.crossq.engine.file.FileFormat;
import dev.crossq.engine.file.Part;
import dev.crossq.engine.file.SourceFile;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.source.LocalTable;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Text files of one format, whose columns get their types from every row of all of them. */
public final class TextPart implements Part {
    private static final int BATCH = 2048;

    private final List<SourceFile> sources;
    private final List<TextFile> files;
    private final long[] rowCounts;
    private final Map<String, TextColumn> columns = new LinkedHashMap<>();
    private final Map<String, Table.Field> fields = new LinkedHashMap<>();
    private final Workspace workspace;
    private final Activity activity;

    /** The dotted names that some rows of JSON spell as objects. */
    private List<String> alsoNested = List.of();

    public TextPart(
            List<SourceFile> sources,
            FileFormat format,
            Workspace workspace,
            Conversions conversions,
            Activity activity) {
        this.sources = sources;
        this.files = sources.stream()
                .map(source -> new TextFile(source, format, activity))
                .toList();
        this.rowCounts = new long[files.size()];
        this.workspace = workspace;
        this.activity = activity;
        Map<String, Profile> profiles = new LinkedHashMap<>();
        Set<Character> separators = surveyAll(profiles);
        if (format == FileFormat.JSON) {
            alsoNested = profiles.keySet().stream()
                    .filter(name -> Profile.isNestedIn(profiles, name))
                    .toList();
        }
        if (!alsoNested.isEmpty()) {
            profiles.replaceAll((name, incomplete) -> new Profile());
            surveyAll(profiles);
        }
        Regions regions = new Regions(profiles.values(), separators);
        profiles.forEach((name, profile) -> columns.put(name, new TextColumn(name, profile, regions, conversions)));
        columns.forEach((name, column) -> fields.put(name, column.field()));
    }

    /** Gives the separators that the files use. */
    private Set<Character> surveyAll(Map<String, Profile> profiles) {
        Set<Character> separators = new HashSet<>();
        for (int i = 0; i < files.size(); i++) {
            try {
                rowCounts[i] = survey(files.get(i), profiles);
                separators.add(files.get(i).separator());
            } catch (IOException e) {
                throw files.get(i).failure(e);
            }
        }
        return separators;
    }

    /** Adds a file's values to the profiles, and counts its rows. */
    private long survey(TextFile file, Map<String, Profile> profiles) throws IOException {
        try (Records records = file.open(name -> true, alsoNested)) {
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
            long rows = 0;
            while (records.next(row)) {
                rows++;
            }
            meetColumns.run();
            if (records instanceof DelimitedRecords delimited) {
                reviewHeader(file, delimited, byPosition, profiles);
            }
            records.remarks().forEach(remark -> activity.warn(file.name() + ": " + remark));
            return rows;
        }
    }

    /** Drops the columns that have neither name nor values, and makes sure that the header is not the first row. */
    private void reviewHeader(
            TextFile file, DelimitedRecords records, List<Profile> byPosition, Map<String, Profile> profiles)
            throws IOException {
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
            activity.warn(file.name() + ": line " + records.headerLine() + doubt);
        }
    }

    @Override
    public List<SourceFile> files() {
        return sources;
    }

    @Override
    public Map<String, Table.Field> fields() {
        return fields;
    }

    @Override
    public long rowsLeft(long rowLimit) {
        return rowLimit - Arrays.stream(rowCounts).sum();
    }

    @Override
    public Scan read(List<Column> wanted, long rowLimit) {
        wanted.stream()
                .map(column -> Objects.requireNonNull(fields.get(column.name())).conflict())
                .filter(Objects::nonNull)
                .forEach(doubt ->
                        activity.warn(doubt.substring(0, doubt.lastIndexOf("; ")) + ", so the column is read as text"));
        List<Column> stored = Stream.concat(wanted.stream(), Stream.of(Column.of("file", Scalar.LONG)))
                .toList();
        LocalTable.Reading all =
                workspace.load(stored, new Values(wanted, rowLimit)).read(stored, rowLimit);
        String position = all.values().get(wanted.size());
        return new Scan(
                new LocalTable.Reading(
                        all.from(),
                        all.values().subList(0, wanted.size()),
                        List.of(position, all.order().get(0)),
                        all.arrays()),
                position);
    }

    /** The wanted columns and then the file's position, for the rows that were surveyed: a file may have grown since. */
    private final class Values implements Rows {
        private final List<Column> wanted;
        private final List<TextColumn> readers;
        private final Map<String, Integer> targets = new HashMap<>();
        private long left;
        private int file = -1;
        private long leftInFile;
        private @Nullable Records records;

        Values(List<Column> wanted, long rowLimit) {
            this.wanted = wanted;
            this.readers = wanted.stream()
                    .map(column -> Objects.requireNonNull(columns.get(column.name())))
                    .toList();
            this.left = rowLimit;
            wanted.forEach(column -> targets.put(column.name(), targets.size()));
        }

        @Override
        public @Nullable List<@Nullable Object[]> next() {
            if (left == 0 || (leftInFile == 0 && file + 1 == files.size())) {
                return null;
            }
            try {
                if (leftInFile == 0) {
                    close();
                    leftInFile = rowCounts[++file];
                    records = files.get(file).open(targets::containsKey, alsoNested);
                }
                List<@Nullable Object[]> batch = new ArrayList<>();
                for (; left > 0 && leftInFile > 0 && batch.size() < BATCH; left--, leftInFile--) {
                    batch.add(row(Objects.requireNonNull(records)));
                }
                return batch;
            } catch (IOException e) {
                throw files.get(file).failure(e);
            } catch (NoSuchElementException e) {
                throw FileErrors.changed(files.get(file).name());
            }
        }

        private @Nullable Object[] row(Records from) throws IOException {
            @Nullable Object[] row = new Object[wanted.size() + 1];
            row[wanted.size()] = (long) file;
            Records.Sink values = (column, value) -> {
                Integer target = targets.get(from.names().get(column));
                if (target != null) {
                    row[target] =
                            readers.get(target).read(value, wanted.get(target).type());
                }
            };
            if (!wanted.isEmpty() && !from.next(values)) {
                throw new NoSuchElementException();
            }
            return row;
        }

        @Override
        public void close() {
            try {
                if (records != null) {
                    records.close();
                }
            } catch (IOException e) {
                throw files.get(file).failure(e);
            }
        }
    }
}
