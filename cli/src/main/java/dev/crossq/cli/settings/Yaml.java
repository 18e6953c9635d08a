package dev.crossq.cli.settings;

import dev.crossq.cli.host.Failures;
import dev.crossq.engine.QueryException;
import dev.crossq.grammar.Suggestions;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A part of a YAML file that knows its line. Every scalar is read as the text that was written, and no error quotes a
 * line, since it may hold a secret.
 */
public final class Yaml {
    private final Path file;
    private final String key;
    private final int line;
    private final @Nullable Node node;

    private Yaml(Path file, String key, int line, @Nullable Node node) {
        this.file = file;
        this.key = key;
        this.line = line;
        this.node = node;
    }

    public static Yaml read(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(10_000);
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            return new Yaml(
                    file,
                    "the file",
                    1,
                    new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
                            .getSingleNode());
        } catch (MarkedYAMLException e) {
            throw QueryException.invalid(
                    null,
                    file + ", line " + (e.getProblemMark().getLine() + 1) + ": not valid YAML: "
                            + e.getProblem().replaceFirst("(?<=undefined alias) .*", ""),
                    "use plain spaces, not tabs or non-breaking ones, and quote a value that holds ': ' or starts with one of > * & ! @ ` % { [");
        } catch (YAMLException e) {
            throw e.getCause() instanceof IOException cause
                    ? Failures.reading(file, cause)
                    : QueryException.invalid(file + ": not valid YAML: " + e.getMessage());
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    public QueryException invalid(String message, @Nullable String hint) {
        return QueryException.invalid(null, place() + ": " + message, hint);
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** The members of a mapping whose keys the user chooses. */
    public Map<String, Yaml> entries() {
        Map<String, Yaml> entries = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple member : mapping.getValue()) {
                int at = member.getKeyNode().getStartMark().getLine() + 1;
                String name =
                        new Yaml(file, "a key", at, member.getKeyNode()).value().text();
                putOnce(entries, name, new Yaml(file, name, at, member.getValueNode()));
            }
        } else if (!isEmpty()) {
            throw invalid("expected lines of 'key: value' in " + key, null);
        }
        return entries;
    }

    /** The members of a mapping with fixed keys, whose case does not matter, nor {@code _} for {@code -}. */
    public Map<String, Yaml> members(Collection<String> known) {
        Map<String, Yaml> members = new LinkedHashMap<>();
        entries().forEach((written, member) -> {
            String name = written.toLowerCase(Locale.ROOT).replace('_', '-');
            if (!known.contains(name)) {
                String hint = Suggestions.didYouMean(name, known);
                throw member.invalid(
                        "unknown key '" + written + "'",
                        hint != null ? hint : "the keys here are " + String.join(", ", known));
            }
            putOnce(members, name, member);
        });
        return members;
    }

    /** The members of a whole file, which may also say which version of its format it is in. */
    public Map<String, Yaml> versionedMembers(Collection<String> known) {
        Yaml version = entries().get("version");
        if (version != null && version.value().asCount() != 1) {
            throw version.invalid(
                    "this is version " + version.value().text() + " of the format, which needs a newer crossq", null);
        }
        return members(Stream.concat(Stream.of("version"), known.stream()).toList());
    }

    /** A lone value counts as a list of one. */
    public List<Yaml> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream()
                        .map(item -> new Yaml(file, key, item.getStartMark().getLine() + 1, item))
                        .toList()
                : List.of(this);
    }

    public Value value() {
        if (!(node instanceof ScalarNode scalar)) {
            throw invalid(key + " takes one value", "quote a value that holds ': ' or starts with { or [");
        }
        // Unquoted, >5 is an empty block and !x is a tag.
        boolean lost = scalar.getValue().isEmpty()
                && "'\"".indexOf(String.valueOf(scalar.getScalarStyle().getChar())) < 0;
        if (lost || !scalar.getTag().startsWith(Tag.PREFIX)) {
            throw invalid(key + " has no value", "quote a value that starts with one of > ! & #, as in '>0'");
        }
        return new Value(scalar.getValue(), place() + ": " + key, file.resolveSibling(""), Value.Kind.LITERAL);
    }

    private boolean isEmpty() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    private String place() {
        return file + ", line " + line;
    }

    private static void putOnce(Map<String, Yaml> members, String name, Yaml member) {
        if (members.put(name, member) != null) {
            throw member.invalid("'" + name + "' is given twice", null);
        }
    }
}
