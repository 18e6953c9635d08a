package dev.crossq.cli.run;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.settings.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An expected number of rows, such as {@code 3}, {@code >0} or {@code <=10}. */
record RowCount(String relation, long number) {
    static RowCount of(Value value) {
        Matcher parts = Pattern.compile("(>=|<=|>|<|==?|)\\s*(\\d[\\d,_]*)")
                .matcher(value.text().strip());
        if (!parts.matches()) {
            throw value.invalid("a number of rows such as 3, '>0' or '<100'");
        }
        return new RowCount(
                parts.group(1), Value.of(parts.group(2), value.origin()).asNumber(0, Long.MAX_VALUE));
    }

    boolean allows(long rows) {
        return switch (relation) {
            case ">" -> rows > number;
            case ">=" -> rows >= number;
            case "<" -> rows < number;
            case "<=" -> rows <= number;
            default -> rows == number;
        };
    }

    /** Whether so many rows are wrong however many more come. */
    boolean isExceededBy(long rows) {
        return !allows(rows) && rows >= number && !relation.startsWith(">");
    }

    @Override
    public String toString() {
        return switch (relation) {
                    case ">" -> "more than ";
                    case ">=" -> "at least ";
                    case "<" -> "fewer than ";
                    case "<=" -> "at most ";
                    default -> "";
                }
                + Display.count(number, "row");
    }
}
