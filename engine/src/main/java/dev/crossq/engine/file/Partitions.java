package dev.crossq.engine.file;

import dev.crossq.ccs.http.Urls;
import dev.crossq.engine.local.SqlText;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.TimeText;
import dev.crossq.engine.type.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns that Hive-style folders, such as {@code year=2026/}, give to the files in them. */
final class Partitions {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private final Map<String, Map<SourceFile, String>> values = new LinkedHashMap<>();

    Partitions(List<SourceFile> files) {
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
                                .allMatch(
                                        value -> value.matches("\\d{4}-\\d\\d-\\d\\d") && TimeText.parse(value) != null)
                ? Scalar.DATE
                : Scalar.KEYWORD;
    }

    /** SQL for the column's value in the file at {@code position}, which is SQL too. */
    String value(String name, Type type, List<SourceFile> files, String position) {
        Map<SourceFile, String> byFile = values.getOrDefault(name, Map.of());
        if (files.stream().noneMatch(byFile::containsKey)) {
            return SqlText.cast("NULL", type);
        }
        String list = files.stream()
                .map(byFile::get)
                .map(value -> value == null ? "NULL" : SqlText.quote(value))
                .collect(Collectors.joining(", ", "[", "]"));
        return SqlText.cast(list, new Type.Array(type)) + "[CAST(" + position + " AS BIGINT) + 1]";
    }
}
