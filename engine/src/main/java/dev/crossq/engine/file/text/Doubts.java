package dev.crossq.engine.file.text;

import dev.crossq.engine.type.Type;
import org.jspecify.annotations.Nullable;

/** Says why a column that looks like numbers or dates cannot be read as such, and how to settle it. */
final class Doubts {
    /** With more than one text among this many other values, a column is just text. */
    private static final int VALUES_PER_STRAY_TEXT = 2;

    private Doubts() {}

    /** Null if the column is plainly text. */
    static @Nullable String about(String name, Profile column) {
        if (column.identifiers || column.typed == 0 || (column.quotedValues && !column.literals)) {
            return null;
        }
        String field = name.matches("[\\w@.]+") ? name : "`" + name + "`";
        if (column.firstText != null) {
            Type usual = (column.american.holds() ? column.american : column.european).type();
            return usual.isString() || column.typed < VALUES_PER_STRAY_TEXT * column.texts
                    ? null
                    : where(column.firstText, name) + " is no " + (usual.isNumeric() ? "number" : usual.typeName())
                            + ", unlike most of the column; correct it"
                            + (!column.american.holds()
                                            || (column.firstRegional != null
                                                    && (!usual.isNumeric()
                                                            || column.firstRegional
                                                                    .text()
                                                                    .contains(",")))
                                    ? ""
                                    : ", or write " + field + "::" + usual.typeName() + " to make it null");
        } else if (column.firstClash != null) {
            return where(column.firstClash, name)
                    + " is written in another way than the values above it; write them all alike";
        } else if (column.firstRegional == null) {
            return null;
        }
        String example = column.firstRegional.text().strip();
        if (column.american.isNumber()) {
            String mark = example.contains(",") ? "," : ".";
            String replacing = "regexp_replace(" + field + "::string, '[" + mark + "]', ";
            return where(column.firstRegional, name) + " may be " + example.replace(mark, "")
                    + " or a number with decimals; write " + replacing + "'')::long for the first, or "
                    + (mark.equals(".") ? field : replacing + "'.')") + "::double for the second";
        }
        String mark = example.contains("/") ? "/" : "-";
        String year = example.matches("\\d+.\\d+.\\d{4}.*") ? "%Y" : "%y";
        String clock = !example.contains(":")
                ? ""
                : (example.matches("(?i).*m") ? " %h" : " %H")
                        + (example.matches(".*:\\d\\d:.*") ? ":%i:%s" : ":%i")
                        + (example.matches("(?i).*m") ? " %p" : "");
        return where(column.firstRegional, name)
                + " may have the day or the month first; write dates as 2026-01-31, or say which with str_to_date("
                + field + "::string, '" + String.join(mark, "%d", "%m", year) + clock + "')";
    }

    private static String where(Profile.Example example, String name) {
        return example.place() + ": " + Profile.quoted(example.text()) + " in column '" + name + "'";
    }
}
