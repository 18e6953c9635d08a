package dev.crossq.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.crossq.ccs.Json;
import dev.crossq.cli.host.Display;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** JSON generators for results. They are flushed and never closed, since closing would end an unfinished document. */
final class Generators {
    private Generators() {}

    static JsonGenerator to(OutputStream out, Style style) throws IOException {
        JsonGenerator json = Json.FACTORY
                .createGenerator(out)
                .enable(JsonGenerator.Feature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)
                .setRootValueSeparator(null);
        return style.terminal() ? TerminalEscapes.on(json) : json;
    }

    /** JSON lets through some characters that a terminal would obey. */
    private static final class TerminalEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        static JsonGenerator on(JsonGenerator json) {
            return json.setCharacterEscapes(new TerminalEscapes());
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return standardAsciiEscapesForJSON();
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return Display.isControl(c) ? new SerializedString(Display.escape(Character.toString(c))) : null;
        }
    }
}
