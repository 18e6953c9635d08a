package dev.crossq.cli.command;

import dev.crossq.cli.host.Display;
import dev.crossq.cli.host.Failures;
import dev.crossq.cli.host.Host;
import dev.crossq.cli.host.PrivateFiles;
import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Suggestions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Named queries, each a text file in the config folder that {@code --file} can run too. */
public final class SavedQueries {
    private static final String EXTENSION = ".query";

    private final Path folder;

    public SavedQueries(Host host) {
        this.folder = host.configFolder().resolve("queries");
    }

    public List<String> names() {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.endsWith(EXTENSION))
                    .map(name -> name.substring(0, name.length() - EXTENSION.length()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Failures.reading(folder, e);
        }
    }

    /** A line for each, with the start of its text. */
    public List<String> lines(int width) {
        List<String> names = names();
        int nameWidth = names.stream().mapToInt(Display::width).max().orElse(0) + 2;
        return names.stream()
                .map(name -> Display.padRight(name, nameWidth) + text(name).replaceAll("\\s+", " "))
                .map(line -> Display.shorten(Display.escape(line), width))
                .toList();
    }

    public Path existing(String name) {
        if (!names().contains(name)) {
            throw QueryException.invalid(
                    null,
                    "no saved query '" + name + "'",
                    Objects.requireNonNullElse(Suggestions.didYouMean(name, names()), "\\n or crossq run lists them"));
        }
        return folder.resolve(name + EXTENSION);
    }

    String text(String name) {
        try {
            return Files.readString(existing(name)).strip();
        } catch (IOException e) {
            throw Failures.reading(existing(name), e);
        }
    }

    /** Whether it replaced another. */
    boolean save(String name, String query) {
        if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*")) {
            throw QueryException.invalid("a query's name may hold only letters, digits and ._-");
        }
        boolean replaces = names().contains(name);
        try {
            PrivateFiles.replace(Files.createDirectories(folder).resolve(name + EXTENSION), query + "\n");
        } catch (IOException e) {
            throw Failures.writing(folder, e);
        }
        return replaces;
    }

    void delete(String name) {
        try {
            Files.delete(existing(name));
        } catch (IOException e) {
            throw Failures.writing(folder, e);
        }
    }
}
