package dev.crossq.cli.shell.edit;

import dev.crossq.grammar.Language;
import dev.crossq.grammar.Lexing;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's tokens, without its comments, for asking what stands where. Out of range there is nothing. */
public final class Words {
    private final String text;
    private final Language language;
    private final List<Lexing.Token> tokens;

    public Words(String text, @Nullable Language language) {
        this.text = text;
        this.language = language != null ? language : Language.of(text);
        this.tokens = Lexing.tokens(text, this.language).stream()
                .filter(token -> token.kind() != Lexing.Kind.COMMENT)
                .toList();
    }

    public Language language() {
        return language;
    }

    public int size() {
        return tokens.size();
    }

    public int last() {
        return tokens.size() - 1;
    }

    public String text(int index) {
        return index >= 0 && index < size() ? tokens.get(index).span().textIn(text) : "";
    }

    /** Ignores case. */
    public boolean is(int index, String... choices) {
        return Arrays.stream(choices).anyMatch(text(index)::equalsIgnoreCase);
    }

    public boolean is(int index, Lexing.Kind kind) {
        return index >= 0 && index < size() && tokens.get(index).kind() == kind;
    }

    public boolean isName(int index) {
        return is(index, Lexing.Kind.NAME) || is(index, Lexing.Kind.QUOTED_NAME);
    }

    /** Past the last token, the end of the text. */
    public int start(int index) {
        return index < size() ? tokens.get(index).span().start() : text.length();
    }

    /** The text from one token up to another. */
    public String between(int from, int to) {
        return text.substring(start(from), start(to));
    }

    /** 1 for an opening bracket and -1 for a closing one. */
    public int depthChange(int index) {
        return is(index, "(", "[", "{") ? 1 : is(index, Lexing.Kind.BRACKET) ? -1 : 0;
    }

    /** Text as a string, or with backticks as a name. */
    public static String quote(String text, char mark) {
        String escaped = mark == '`' ? text : text.replace("\\", "\\\\");
        return mark + escaped.replace(String.valueOf(mark), mark + String.valueOf(mark)) + mark;
    }
}
