package dev.crossq.engine.ppl;

/**
 * What help, completion and the reference pages say about a command.
 *
 * @param example a whole query on the demo data
 */
public record CommandHelp(String name, String syntax, String summary, String example) {}
