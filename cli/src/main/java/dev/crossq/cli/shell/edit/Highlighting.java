package dev.crossq.cli.shell.edit;

import dev.crossq.cli.host.Display;
import dev.crossq.grammar.Language;
import dev.crossq.grammar.Lexing;
import java.util.Optional;
import java.util.function.Supplier;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours the line by the tokens that the parser would see. */
final class Highlighting extends DefaultHighlighter {
    private static final int MAX_LENGTH = 20_000;

    private final Supplier<Optional<Language>> language;

    Highlighting(Supplier<Optional<Language>> language) {
        this.language = language;
    }

    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        // JLine's own marks what a history search found, and spells out control characters.
        if (reader.getSearchTerm() != null
                || buffer.length() > MAX_LENGTH
                || Entry.isCommand(buffer)
                || buffer.chars().anyMatch(c -> c != '\n' && c != '\t' && Display.isControl(c))) {
            return super.highlight(reader, buffer);
        }
        AttributedStringBuilder line = new AttributedStringBuilder();
        int done = 0;
        for (Lexing.Token token : Lexing.tokens(buffer, language.get().orElseGet(() -> Language.of(buffer)))) {
            line.append(buffer.substring(done, token.span().start()));
            done = token.span().end();
            line.styled(
                    style(token.kind(), buffer.startsWith("(", done)),
                    token.span().textIn(buffer));
        }
        return line.append(buffer.substring(done)).toAttributedString();
    }

    private static AttributedStyle style(Lexing.Kind kind, boolean called) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        return switch (kind) {
            case KEYWORD, PIPE -> plain.foreground(AttributedStyle.BLUE).bold();
            case STRING, UNCLOSED -> plain.foreground(AttributedStyle.GREEN);
            case NUMBER -> plain.foreground(AttributedStyle.MAGENTA);
            case OPTION, PARAMETER -> plain.foreground(AttributedStyle.YELLOW);
            case COMMENT -> plain.faint();
            case OTHER -> plain.foreground(AttributedStyle.RED);
            case NAME -> called ? plain.foreground(AttributedStyle.CYAN) : plain;
            default -> plain;
        };
    }
}
