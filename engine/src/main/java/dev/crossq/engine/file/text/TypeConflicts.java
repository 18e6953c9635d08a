package dev.crossq.engine.file.text;

import dev.crossq.engine.type.Type;
import org.jspecify.annotations.Nullable;

/** Says why a column that looks like numbers or dates cannot be read as such, and how to settle it. */
final class TypeConflicts {
    /** With more than one text among this many other values, a column is just text. */
    private static final int VALUES_PER_STRAY_TEXT = 2;

    private TypeConflicts() {}

    /** Null if the column is plainly text. */
    static @Nullable String about(String name, Profile column) {
        if (column.identifiers || column.typed == 0 || (column.quotedValues && !column.literals)) {
            return null;
        }
        if (column.firstText != null) {
            return strayText(name, column, column.firstText);
        } else if (column.firstClash != null) {
            return where(column.firstClash, name)
                    + " is written in another way than the values above it; write them all alike";
        } else if (column.firstRegional == null) {
            return null;
        }
        String example = column.firstRegional.text().strip();
        return where(column.firstRegional, name)
                + (column.american.isNumber() ? twoNumbers(field(name), example) : twoDates(field(name), example));
    }

    private static @Nullable String strayText(String name, Profile column, Profile.Example stray) {
        Type usual = (column.american.holds() ? column.american : column.european).type();
        if (usual.isString() || column.typed < VALUES_PER_STRAY_TEXT * column.texts) {
            return null;
        }
        // A cast knows neither decimal commas nor regional dates.
        boolean castable = column.american.holds()
                && (column.firstRegional == null
                        || (usual.isNumeric() && !column.firstRegional.text().contains(",")));
        return where(stray, name) + " is no " + (usual.isNumeric() ? "number" : usual.typeName())
                + ", unlike most of the column; correct it"
                + (castable ? ", or write " + field(name) + "::" + usual.typeName() + " to make it null" : "");
    }

    private static String twoNumbers(String field, String example) {
        String mark = example.contains(",") ? "," : ".";
        String replacing = "regexp_replace(" + field + "::string, '[" + mark + "]', ";
        return " may be " + example.replace(mark, "") + " or a number with decimals; write " + replacing
                + "'')::long for the first, or " + (mark.equals(".") ? field : replacing + "'.')")
                + "::double for the second";
    }

    private static String twoDates(String field, String example) {
        String mark = example.contains("/") ? "/" : "-";
        String year = example.matches("\\d+.\\d+.\\d{4}.*") ? "%Y" : "%y";
        String minutes = example.matches(".*:\\d\\d:.*") ? ":%i:%s" : ":%i";
        String clock = example.matches("(?i).*m") ? " %h" + minutes + " %p" : " %H" + minutes;
        return " may have the day or the month first; write dates as 2026-01-31, or say which with str_to_date(" + field
                + "::string, '" + String.join(mark, "%d", "%m", year) + (example.contains(":") ? clock : "") + "')";
    }

    private static String field(String name) {
        return name.matches("[\\w@.]+") ? name : "`" + name + "`";
    }

    private static String where(Profile.Example example, String name) {
        return example.place() + ": " + Profile.quoted(example.text()) + " in column '" + name + "'";
    }
}
