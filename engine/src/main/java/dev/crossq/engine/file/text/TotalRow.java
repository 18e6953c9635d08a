package dev.crossq.engine.file.text;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The row of sums with which a report ends. */
final class TotalRow {
    static final String LABEL = "\\s*(grand |overall )?(totals?|sum|summe|gesamt|gesamtsumme|gesamtergebnis):?\\s*";
    private static final Pattern LABELLED = Pattern.compile("(?i)" + LABEL);

    private TotalRow() {}

    static boolean isLabelled(List<@Nullable String> row) {
        for (String cell : row) {
            if (cell != null && !cell.isBlank()) {
                return LABELLED.matcher(cell).matches();
            }
        }
        return false;
    }

    /** Whether one of its cells is the sum of the file's first rows. Others may be averages. */
    static boolean sumsUp(List<@Nullable String> total, TextFile file, long rows) throws IOException {
        for (Regions.Region region : Regions.Region.values()) {
            double[] sums = sums(file, rows, total.size(), region);
            for (int column = 0; column < total.size(); column++) {
                String cell = total.get(column);
                if (cell != null
                        && region.choose(Spellings.read(cell)) instanceof Number number
                        && number.doubleValue() != 0
                        && Math.abs(sums[column] - number.doubleValue()) <= slack(number, rows)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static double[] sums(TextFile file, long rows, int columns, Regions.Region region) throws IOException {
        double[] sums = new double[columns];
        try (Records above = file.open(name -> true, List.of())) {
            for (long row = 0; row < rows; row++) {
                above.next((column, value) -> {
                    if (column < columns
                            && value instanceof Records.Cell cell
                            && region.choose(Spellings.read(cell.text())) instanceof Number number) {
                        sums[column] += number.doubleValue();
                    }
                });
            }
        }
        return sums;
    }

    /** A spreadsheet adds its numbers up before it rounds them to the decimals that it shows. */
    private static double slack(Number total, long rows) {
        double lastDigit = total instanceof BigDecimal shown && shown.scale() > 0 ? Math.pow(10, -shown.scale()) : 0;
        return lastDigit * Math.sqrt((double) rows) + Math.abs(total.doubleValue()) * 1e-12;
    }
}
