package dev.crossq.cli.command;

/** A first word and the rest, after a space or an equals sign. */
public record Split(String first, String rest) {
    public static Split of(String text) {
        String[] parts = text.strip().split("\\s*[\\s=]\\s*", 2);
        return new Split(parts[0], parts.length > 1 ? parts[1] : "");
    }

    static String unquoted(String text) {
        return text.matches("(?s)'.*'|\".*\"") ? text.substring(1, text.length() - 1) : text;
    }
}
