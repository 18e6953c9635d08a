package dev.crossq.tests.property;

import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Plain DuckDB over the documents that a test made. It shares no code with crossq and never sees a cluster. */
final class Oracle implements AutoCloseable {
    private final Connection duck;

    Oracle() throws SQLException {
        duck = DriverManager.getConnection(
                "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false");
        try (Statement statement = duck.createStatement()) {
            statement.execute(
                    "SET threads = 1; SET integer_division = true; SET error_on_division_by_zero = false; SET default_null_order = 'NULLS_FIRST_ON_ASC_LAST_ON_DESC'; PRAGMA disable_optimizer");
        }
    }

    /** @param columns their names and types, as in {@code CREATE TABLE} */
    void load(String table, String columns, List<String> documents) throws SQLException {
        String structure = "[{" + columns.replaceAll("[^ ,]+", "\"$0\"").replace("\" \"", "\":\"") + "}]";
        try (PreparedStatement statement = duck.prepareStatement(
                "CREATE TABLE " + table + " AS SELECT unnest(from_json(?, '" + structure + "'), max_depth := 2)")) {
            statement.setString(1, documents.toString());
            statement.execute();
        }
    }

    List<List<Object>> rows(String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet found = statement.executeQuery(query)) {
            int width = found.getMetaData().getColumnCount();
            while (found.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    Object value = found.getObject(column);
                    row.add(value instanceof Array array ? Arrays.asList((Object[]) array.getArray()) : value);
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Where two answers part, for a message; null if they are equal. */
    static String difference(List<String> expected, List<String> actual) {
        int at = Arrays.mismatch(expected.toArray(), actual.toArray());
        return at < 0
                ? null
                : "expected %d rows and got %d; from row %d expected %s but was %s"
                        .formatted(
                                expected.size(),
                                actual.size(),
                                at,
                                expected.stream().skip(at).limit(3).toList(),
                                actual.stream().skip(at).limit(3).toList());
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }
}
