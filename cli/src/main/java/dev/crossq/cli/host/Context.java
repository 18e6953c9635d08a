package dev.crossq.cli.host;

/** What every part of a run shares. */
public record Context(Host host, Messages messages, Interrupts interrupts) {
    public static Context of(Host host) {
        return new Context(host, new Messages(host), new Interrupts());
    }
}
