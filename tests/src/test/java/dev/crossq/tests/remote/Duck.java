package dev.crossq.tests.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB by itself, to write Parquet files and to read them as a second opinion. */
public final class Duck {
    /** 20 like-sized columns, c0 to c19, in 5 row groups. */
    static final byte[] WIDE = parquet(
            IntStream.range(0, 20)
                    .mapToObj(i -> "CAST(hash(i, " + i + ") >> 24 AS BIGINT) AS c" + i)
                    .collect(Collectors.joining(", ", "SELECT ", " FROM range(51200) t(i)")),
            "ROW_GROUP_SIZE 10240");

    private Duck() {}

    public static Connection open() throws SQLException {
        Properties settings = new Properties();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    public static byte[] parquet(String select, String... options) {
        try (Connection connection = open();
                Statement statement = connection.createStatement()) {
            Path file = Files.createTempFile("remote", ".parquet");
            statement.execute("COPY (" + select + ") TO '" + file + "' (FORMAT parquet"
                    + Arrays.stream(options).map(option -> ", " + option).collect(Collectors.joining()) + ")");
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        } catch (SQLException | IOException e) {
            throw new AssertionError(e);
        }
    }

    /** The first value that a query gives, with the file in place of its {@code FILE}. */
    public static String value(Connection connection, String sql, Path file) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql.replace("FILE", "'" + file + "'"))) {
            rows.next();
            return rows.getString(1);
        }
    }
}
