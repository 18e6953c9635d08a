package dev.crossq.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class QueryExceptionTest {
    @Test
    void aFullHeapInsideTheDriverIsOutOfMemory() {
        assertThat(QueryException.of(new SQLException("NewByteArray error"))).hasMessageStartingWith("out of memory");
    }
}
