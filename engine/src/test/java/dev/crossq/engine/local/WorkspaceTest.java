package dev.crossq.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.Listener;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.plan.AggregateCall;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routines;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
    private static final Database DATABASE = new Database(null);

    private final Workspace workspace = new Workspace(
            DATABASE, new Activity(Listener.SILENT, false), new Casts(new Conversions(ZoneOffset.UTC, Instant.EPOCH)));

    @AfterAll
    static void close() {
        DATABASE.close();
    }

    private static Map<Type, Object> samples() {
        Map<Type, Object> samples = new LinkedHashMap<>();
        samples.put(Scalar.BOOLEAN, true);
        samples.put(Scalar.LONG, Long.MIN_VALUE);
        samples.put(Scalar.UNSIGNED_LONG, new BigInteger("18446744073709551615"));
        samples.put(Scalar.FLOAT, 0.1f);
        samples.put(Scalar.DOUBLE, Double.NEGATIVE_INFINITY);
        samples.put(Scalar.KEYWORD, "it's \"\\ \0 😀 {0} $1");
        samples.put(Scalar.DATE, LocalDate.of(1969, 12, 31));
        samples.put(Scalar.TIME, LocalTime.of(23, 59, 59, 999_999_000));
        samples.put(Scalar.TIMESTAMP, Instant.parse("1901-02-03T04:05:06.789012Z"));
        samples.put(Scalar.TIMESTAMP_NANOS, Instant.parse("2026-02-03T04:05:06.123456789Z"));
        samples.put(Scalar.IP, "2001:db8::1");
        samples.put(Scalar.BINARY, new byte[] {0, -1});
        samples.put(new Type.Decimal(38, 2), new BigDecimal("-123456789012345678901234567890.10"));
        samples.put(new Type.Document("object", Map.of("at", Scalar.TIMESTAMP)), Map.of("at", Instant.EPOCH));
        samples.put(
                new Type.Struct(List.of(new Type.Member("a \"b\"", Scalar.DATE))), Map.of("a \"b\"", LocalDate.EPOCH));
        samples.put(new Type.Dictionary(Scalar.LONG, Scalar.IP), Map.of("7", "10.0.0.1"));
        return samples;
    }

    private void assertSurvives(Type type, Object... values) {
        Column column = Column.of("value", type);
        List<Object[]> rows =
                Arrays.stream(values).map(value -> new Object[] {value}).toList();
        assertThat(workspace
                        .run(new Plan.Values(List.of(column), rows), List.of(column))
                        .toList())
                .as("fed %s", type)
                .usingRecursiveComparison()
                .ignoringCollectionOrderInFields()
                .isEqualTo(rows);
        Plan constant = Plan.Project.adding(
                Plan.Values.oneRow(), List.of(new Assignment(column, new Expr.Literal(values[0], type))));
        assertThat(workspace.run(constant, List.of(column)).toList().get(0))
                .as("a literal %s", type)
                .usingRecursiveComparison()
                .isEqualTo(rows.get(0));
    }

    @Test
    void aFullTemporaryFolderIsNamedAsTheCause() throws SQLException {
        try (Database small = new Database(40L << 20);
                Workspace cramped =
                        new Workspace(small, new Activity(Listener.SILENT, false), new Casts(Documents.UTC));
                Statement settings = small.open().connection().createStatement()) {
            // DuckDB otherwise takes this from the disk's free space.
            settings.execute("SET max_temp_directory_size = '1MB'; SET threads = 1");
            assertThatThrownBy(() -> cramped.query(
                                    "SELECT hash(i) AS h FROM range(20000000) t(i) ORDER BY h",
                                    List.of(Scalar.UNSIGNED_LONG))
                            .next())
                    .hasMessageContaining("filled the disk of the temporary folder");
        }
    }

    @Test
    void everyTypeCrossesUnchanged() {
        samples().forEach((type, value) -> assertSurvives(type, value, null));
    }

    @Test
    void everyTypeCrossesUnchangedInArraysAndInFieldsThatHoldThem() {
        samples().forEach((type, value) -> {
            assertSurvives(new Type.Array(type), Arrays.asList(value, null), List.of(), null);
            assertSurvives(type, Arrays.asList(value, null, value), value, List.of(value), null);
        });
    }

    @Test
    void anArrayLateInAStoredTableIsNoticed() {
        Column column = Column.of("n", Scalar.LONG);
        Iterator<List<Object[]>> batches = List.of(
                        Collections.nCopies(200_000, new Object[] {1L}),
                        Collections.singletonList(new Object[] {List.of(2L, 3L)}))
                .iterator();
        Plan stored = workspace.store(List.of(column), Rows.from(() -> batches.hasNext() ? batches.next() : null));
        Plan sum = new Plan.Aggregate(
                stored, List.of(), List.of(AggregateCall.of("sum", Scalar.LONG, Routines.SUM, column.ref())), false);
        assertThat(workspace.run(sum, sum.defined()).toList().get(0)).containsExactly(200_005L);
        workspace.close();
    }

    @Test
    void aLoadThatFailsGivesTheThreadsBack() {
        Supplier<Object> threads = () -> workspace
                .query("SELECT current_setting('threads')", List.of(Scalar.LONG))
                .toList()
                .get(0)[0];
        Object before = threads.get();
        Rows failing = workspace.query(
                "SELECT CASE WHEN i < 2500000 THEN i ELSE error('crossq: late') END FROM range(3000000) t(i)",
                List.of(Scalar.LONG));
        assertThatThrownBy(() -> workspace.store(List.of(Column.of("n", Scalar.LONG)), failing))
                .hasMessage("late");
        assertThat(threads.get()).isEqualTo(before);
        workspace.close();
    }

    @Test
    void aFailureInMidStreamIsNotTheEndOfTheRows() {
        Rows rows = workspace.query(
                "SELECT CASE WHEN i < 2500000 THEN i ELSE error('crossq: late') END FROM range(3000000) t(i)",
                List.of(Scalar.LONG));
        assertThatThrownBy(rows::toList).isInstanceOf(QueryException.class).hasMessage("late");
    }
}
