package dev.crossq.ccs.follow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShardProgressTest {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();

    /** The numbers that a query of ranges and terms matches. */
    private static Set<Long> matched(JsonNode query) {
        Set<Long> numbers = new TreeSet<>();
        for (JsonNode part : query.findValues("_seq_no")) {
            if (part.isArray()) {
                part.forEach(number -> numbers.add(number.asLong()));
            } else {
                LongStream.rangeClosed(
                                part.path("gte").asLong(), part.path("lte").asLong())
                        .forEach(numbers::add);
            }
        }
        return numbers;
    }

    @Test
    void justTheNumbersThatWereNeverMarkedArePending() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            ShardProgress progress = new ShardProgress(-1);
            NavigableSet<Long> left =
                    LongStream.rangeClosed(0, 500).boxed().collect(Collectors.toCollection(TreeSet::new));
            for (int step = 0; step < 30; step++) {
                long from = random.nextInt(450);
                long to = from + random.nextInt(20);
                progress.mark(from, to, 0);
                left.subSet(from, true, to, true).clear();
                long through = random.nextInt(501);
                assertThat(matched(progress.pending(through))).isEqualTo(left.headSet(through, true));
                assertThat(progress.floor()).isEqualTo(left.first() - 1);
            }
        }
    }

    @Test
    void onlyOldHolesAreGivenUpQuietly() {
        ShardProgress progress = new ShardProgress(-1);
        progress.mark(1, 1, 0);
        progress.mark(3, 3, MINUTE);
        progress.dropOldHoles(MINUTE + 1);
        assertThat(matched(progress.pending(3))).containsExactly(2L);
        assertThat(progress.dropExcessHoles(MINUTE)).isFalse();

        LongStream.range(2, 30_000).forEach(i -> progress.mark(2 * i + 1, 2 * i + 1, MINUTE));
        assertThat(progress.dropExcessHoles(MINUTE)).isTrue();
        assertThat(matched(progress.pending(progress.highest())))
                .hasSize(20_000)
                .contains(progress.highest() - 1);
    }
}
