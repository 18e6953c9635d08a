package dev.crossq.ccs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingInputTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 7, 8000, 1 << 20})
    void objectsKeepTheirBytesHoweverTheyArrive(int piece) throws IOException {
        Random random = new Random(piece);
        List<String> objects = IntStream.range(0, 40)
                .mapToObj(i -> "{\"z\": 1.10, \"é\":\"\\u00e9}"
                        + "x".repeat(random.nextInt(i % 10 == 0 ? 200_000 : 3_000)) + "\" ,\"a\":{}}")
                .toList();
        byte[] body = objects.stream()
                .collect(Collectors.joining(", \"k\" : ", "{\"k\":", "}"))
                .getBytes(UTF_8);
        RecordingInput input = new RecordingInput(new ByteArrayInputStream(body) {
            @Override
            public synchronized int read(byte[] into, int at, int length) {
                return super.read(into, at, Math.min(piece, length));
            }
        });
        List<String> recorded = new ArrayList<>();
        try (JsonParser parser = Json.FACTORY.createParser(input)) {
            for (parser.nextToken(); parser.nextFieldName() != null; ) {
                parser.nextToken();
                recorded.add(input.record(parser).text());
            }
        }
        assertThat(recorded).isEqualTo(objects);
    }
}
