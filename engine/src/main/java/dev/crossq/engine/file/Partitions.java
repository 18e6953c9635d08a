package dev.crossq.engine.file;

import dev.crossq.ccs.IsoTimes;
import dev.crossq.ccs.http.Urls;
import dev.crossq.engine.FileFormat;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that Hive-style folders, such as {@code year=2026/}, give to the files in them. */
final class Partitions {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private final Map<String, Map<SourceFile, String>> values = new LinkedHashMap<>();

    private final List<SourceFile> files;

    Partitions(List<SourceFile> files) {
        this.files = files;
        for (SourceFile file : files) {
            String[] steps = FileFormat.withoutQuery(file.name()).split("/", -1);
            for (int i = 0; i < steps.length - 1; i++) {
                int equals = steps[i].indexOf('=');
                if (equals > 0) {
                    Map<SourceFile, String> byFile =
                            values.computeIfAbsent(decode(steps[i].substring(0, equals)), unused -> new HashMap<>());
                    String value = steps[i].substring(equals + 1);
                    if (!value.equals(NULL) && !value.equals("NULL")) {
                        byFile.put(file, decode(value));
                    }
                }
            }
        }
    }

    private static String decode(String text) {
        return Urls.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"));
    }

    Set<String> names() {
        return values.keySet();
    }

    Type type(String name) {
        Collection<String> all = values.getOrDefault(name, Map.of()).values();
        if (!all.isEmpty() && all.stream().allMatch(value -> value.matches("0|-?[1-9]\\d{0,17}|0\\d"))) {
            return Scalar.LONG;
        }
        return !all.isEmpty()
                        && all.stream()
                                .allMatch(value ->
                                        value.matches("\\d{4}-\\d\\d-\\d\\d") && IsoTimes.lenient(value) != null)
                ? Scalar.DATE
                : Scalar.KEYWORD;
    }

    /**
     * Tells the files whose folders do not rule a condition out.
     *
     * @param columns those of the condition's columns, or more, that only folders give
     */
    Predicate<SourceFile> mayMeet(Expr condition, List<Column> columns, Workspace workspace) {
        List<Expr> tests = Exprs.conjuncts(condition).stream()
                .filter(test -> !Exprs.columns(test).isEmpty()
                        && columns.containsAll(Exprs.columns(test))
                        && Exprs.isPure(test))
                .toList();
        if (tests.isEmpty()) {
            return file -> true;
        }
        Column position = Column.of("file", Scalar.LONG);
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (SourceFile file : files) {
            rows.add(Stream.concat(
                            columns.stream().map(column -> javaValue(column, file)), Stream.of((long) rows.size()))
                    .toArray());
        }
        Plan folders = new Plan.Values(
                Stream.concat(columns.stream(), Stream.of(position)).toList(), rows);
        try {
            Set<SourceFile> kept = new HashSet<>();
            workspace
                    .run(new Plan.Filter(folders, Exprs.and(tests)), List.of(position))
                    .toList()
                    .forEach(row -> kept.add(files.get(((Long) Objects.requireNonNull(row[0])).intValue())));
            return kept::contains;
        } catch (QueryException e) {
            return file -> true; // It fails only if a row gets there.
        }
    }

    private @Nullable Object javaValue(Column column, SourceFile file) {
        String text = values.getOrDefault(column.name(), Map.of()).get(file);
        if (text == null) {
            return null;
        }
        return column.type() == Scalar.LONG
                ? Long.valueOf(text)
                : column.type() == Scalar.DATE ? LocalDate.parse(text) : text;
    }

    /** SQL for the column's value in the file at {@code position}, which is SQL too. */
    String value(String name, Type type, List<SourceFile> read, String position) {
        Map<SourceFile, String> byFile = values.getOrDefault(name, Map.of());
        if (read.stream().noneMatch(byFile::containsKey)) {
            return SqlText.cast("NULL", type);
        }
        String list = read.stream()
                .map(byFile::get)
                .map(value -> value == null ? "NULL" : SqlText.quote(value))
                .collect(Collectors.joining(", ", "[", "]"));
        return SqlText.cast(list, new Type.Array(type)) + "[CAST(" + position + " AS BIGINT) + 1]";
    }
}
