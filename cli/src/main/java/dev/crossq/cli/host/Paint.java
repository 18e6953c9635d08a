package dev.crossq.cli.host;

/** Colours text, or leaves it alone where colour is not wanted. */
public record Paint(boolean enabled) {
    public static final Paint NONE = new Paint(false);

    public String bold(String text) {
        return styled("1", text);
    }

    public String faint(String text) {
        return styled("2", text);
    }

    public String red(String text) {
        return styled("1;31", text);
    }

    public String green(String text) {
        return styled("32", text);
    }

    public String yellow(String text) {
        return styled("33", text);
    }

    /** A style is the parameters of an SGR sequence. */
    public String styled(String style, String text) {
        return enabled && !text.isEmpty() ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }
}
