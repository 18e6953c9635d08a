package dev.crossq.engine.file.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RangesTest {
    @Test
    void agreesWithASetOfBits() {
        Random random = new Random(6);
        for (int round = 0; round < 500; round++) {
            Ranges a = some(random);
            Ranges b = some(random);
            BitSet both = bits(a.list());
            both.or(bits(b.list()));
            BitSet left = bits(a.list());
            left.andNot(bits(b.list()));
            assertThat(bits(a.plus(b).list())).isEqualTo(both);
            assertThat(bits(a.minus(b).list())).isEqualTo(left);
            assertThat(bits(a.pieces(7))).isEqualTo(bits(a.list()));
            assertThat(a.minus(a.coalesced()).bytes()).isZero();
            assertThat(a.coalesced().bytes()).isLessThanOrEqualTo(a.bytes() + a.bytes() / 4);
        }
    }

    @Test
    void closesNarrowGapsFirst() {
        assertThat(new Ranges(List.of(new Range(0, 100), new Range(110, 200), new Range(300, 400)))
                        .coalesced()
                        .list())
                .containsExactly(new Range(0, 200), new Range(300, 400));
    }

    @Test
    void spendsBytesToAvoidThousandsOfTinyRequests() {
        List<Range> tiny = IntStream.range(0, 5000)
                .mapToObj(i -> new Range(i * 1000L, i * 1000L + 10))
                .toList();
        assertThat(new Ranges(tiny).coalesced().list()).hasSize(256);
    }

    private static Ranges some(Random random) {
        return new Ranges(random.ints(random.nextInt(8), 0, 200)
                .mapToObj(start -> new Range(start, start + random.nextInt(40)))
                .toList());
    }

    private static BitSet bits(List<Range> ranges) {
        BitSet bits = new BitSet();
        ranges.forEach(range -> bits.set((int) range.start(), (int) range.end()));
        return bits;
    }
}
