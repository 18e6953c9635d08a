package dev.crossq.engine.file.text;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a file's {@code 1.234} and {@code 01/02/2026} are American or European, from the values that can be only one. */
final class Regions {
    enum Region {
        AMERICAN,
        EUROPEAN;

        /** What {@link Spellings#read} gave, as it is meant here. */
        @Nullable
        Object choose(@Nullable Object value) {
            return value instanceof Spellings.Regional regional
                    ? this == AMERICAN ? regional.american() : regional.european()
                    : value;
        }
    }

    private final Set<Region> ofNumbers = EnumSet.noneOf(Region.class);
    private final Set<Region> ofDates = EnumSet.noneOf(Region.class);
    private final Set<Character> separators;

    Regions(Collection<Profile> columns, Set<Character> separators) {
        this.separators = separators;
        for (Profile column : columns) {
            if (column.isTyped() && column.american.holds() != column.european.holds()) {
                (column.american.isNumber() || column.european.isNumber() ? ofNumbers : ofDates)
                        .add(column.american.holds() ? Region.AMERICAN : Region.EUROPEAN);
            }
        }
    }

    /** The region of a column that {@link Profile#isTyped}, or null if it could be either. */
    @Nullable
    Region of(Profile column) {
        if (column.firstRegional == null || !column.american.holds() || !column.european.holds()) {
            return column.american.holds() ? Region.AMERICAN : Region.EUROPEAN;
        }
        Set<Region> shown = EnumSet.copyOf(column.american.isNumber() ? ofNumbers : ofDates);
        // Programs write a decimal point, and a spreadsheet that uses decimal commas separates with semicolons.
        boolean point =
                column.american.isNumber() && !column.firstRegional.text().contains(",");
        if (point && (separators.contains(',') || (shown.isEmpty() && !separators.contains(';')))) {
            shown.add(Region.AMERICAN);
        }
        // For the same reason "1,234" between commas has a thousands separator, unless something else is European.
        if (column.american.isNumber()
                && shown.isEmpty()
                && separators.equals(Set.of(','))
                && !ofDates.contains(Region.EUROPEAN)) {
            shown.add(Region.AMERICAN);
        }
        return shown.size() == 1 ? shown.iterator().next() : null;
    }
}
