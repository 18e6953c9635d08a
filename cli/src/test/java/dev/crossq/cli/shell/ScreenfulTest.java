package dev.crossq.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.output.Grid;
import dev.crossq.cli.output.Style;
import dev.crossq.engine.Result;
import dev.crossq.engine.type.Scalar;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScreenfulTest {
    private static final List<Result.Column> COLUMNS =
            List.of(new Result.Column("n", Scalar.LONG), new Result.Column("text", Scalar.TEXT));
    private static final String LONG_TEXT = "日本語".repeat(20);

    private static Screenful page(int width) {
        return Screenful.of(
                new Grid(COLUMNS, Style.plain(ZoneOffset.UTC)),
                COLUMNS,
                Collections.nCopies(50, new String[] {"1234567890123456", LONG_TEXT}),
                1,
                width,
                20,
                false);
    }

    @Test
    void longTextIsShortenedToFit() {
        assertThat(page(200).shortened()).isFalse();
        Screenful page = page(80);
        assertThat(page.shortened()).isTrue();
        assertThat(page.lines()).hasSize(20).allMatch(line -> Display.width(line) == 80);
    }

    @Test
    void whatCannotFitTurnsVerticalAndLosesNothing() {
        Screenful page = page(40);
        assertThat(page.shortened()).isFalse();
        assertThat(page.lines()).hasSizeLessThanOrEqualTo(20).allMatch(line -> Display.width(line) <= 40);
        assertThat(String.join("", page.lines()).replaceAll("\\p{ASCII}", "")).isEqualTo(LONG_TEXT.repeat(page.rows()));
    }
}
