package dev.crossq.engine.file;

import dev.crossq.ccs.Activity;
import dev.crossq.engine.FileFormat;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.StatementOptions;
import dev.crossq.engine.file.follow.LineFeed;
import dev.crossq.engine.file.remote.RemoteHosts;
import dev.crossq.engine.file.text.FormatDetector;
import dev.crossq.engine.file.text.TextFile;
import dev.crossq.engine.file.text.TextPart;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Conversions;
import dev.crossq.grammar.ast.SourceName;
import dev.crossq.grammar.ast.Statement;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens the files that one statement names. */
public final class FileSources {
    private final Workspace workspace;
    private final RemoteHosts hosts;
    private final StandardInput stdin;
    private final Conversions conversions;
    private final StatementOptions options;
    private final ParquetFailures failures = new ParquetFailures();
    private final Map<String, List<Part>> opened = new HashMap<>();
    private @Nullable Statement statement;

    public FileSources(
            Workspace workspace,
            RemoteHosts hosts,
            StandardInput stdin,
            Conversions conversions,
            StatementOptions options) {
        this.stdin = stdin;
        this.hosts = hosts;
        this.workspace = workspace;
        this.conversions = conversions;
        this.options = options;
        workspace.explainFailures(failures::explain);
    }

    /** Says which statement the files are for, before any is opened. */
    public void readFor(Statement parsed) {
        statement = parsed;
    }

    /** Whether the name stands for files rather than indices. {@code app.log} may be either, and no index has a slash. */
    public boolean isFile(SourceName name) {
        String text = name.text();
        FileFormat format = FileFormat.of(text);
        if (!name.quoted()) {
            return false;
        } else if (text.equals(StandardInput.LOCATION)
                || RemoteHosts.serves(text)
                || (format != null && format != FileFormat.LOG)
                || (text.contains("/") && !text.contains("<"))) {
            return true;
        }
        return (format != null || options.input().format() != null)
                && !Objects.requireNonNull(statement)
                        .text()
                        .startsWith("`", name.span().start())
                && new LocalFiles().has(text);
    }

    public Table open(List<String> locations) {
        List<Part> parts = locations.stream()
                .flatMap(location -> opened.computeIfAbsent(location, this::parts).stream())
                .toList();
        return new FileTable(
                locations.stream().map(FileFormat::withoutQuery).collect(Collectors.joining(", ")), parts, workspace);
    }

    /** Starts to follow local logs, or stdin. With {@code fromStart} the lines that are there already are given too. */
    public LineFeed follow(List<String> locations, boolean fromStart, Activity activity) {
        Charset encoding = Objects.requireNonNullElse(options.input().encoding(), StandardCharsets.UTF_8);
        for (String location : locations) {
            FileFormat format = followedFormat(location);
            if (format != FileFormat.LOG && format != FileFormat.JSON) {
                throw QueryException.invalid(
                        null,
                        "cannot follow " + FileFormat.withoutQuery(location)
                                + ": only logs and JSON lines can be followed",
                        "--input-format log reads it as lines");
            } else if (!(store(location) instanceof LocalFiles)) {
                throw QueryException.invalid(
                        null, "only files on this machine can be followed", "\\watch repeats a query");
            } else if (location.equals(StandardInput.LOCATION) && locations.size() > 1) {
                throw QueryException.invalid("stdin cannot be followed together with files");
            } else if (!new String(new byte[] {'\n'}, encoding).equals("\n")) {
                throw QueryException.invalid("text in " + encoding.name() + " cannot be followed");
            }
        }
        return locations.contains(StandardInput.LOCATION)
                ? stdin.follow(activity)
                : LineFeed.of(locations, fromStart, activity);
    }

    /** Nothing is told from the content, which may not have begun yet. */
    private FileFormat followedFormat(String location) {
        return Objects.requireNonNullElse(format(location, mentions()), FileFormat.LOG);
    }

    /** Some pieces of followed files. */
    public Table open(List<String> locations, List<SourceFile> pieces) {
        FileFormat format = locations.stream().allMatch(location -> followedFormat(location) == FileFormat.JSON)
                ? FileFormat.JSON
                : FileFormat.LOG;
        return new FileTable(
                String.join(", ", locations),
                List.of(new TextPart(
                        pieces.stream().map(piece -> text(piece, format)).toList(),
                        mentions().fields(),
                        workspace,
                        conversions)),
                workspace);
    }

    private Mentions mentions() {
        return new Mentions(Objects.requireNonNull(statement), options.sources());
    }

    private List<Part> parts(String location) {
        Mentions mentions = mentions();
        FileFormat named = format(location, mentions);
        if (named == null && RemoteHosts.serves(location)) {
            throw QueryException.invalid(
                    null,
                    "cannot tell the format of " + FileFormat.withoutQuery(location),
                    "name it with --input-format; for a folder in S3, add a pattern such as **/*.parquet");
        }
        List<SourceFile> files = location.equals(StandardInput.LOCATION)
                ? List.of(stdin.file(workspace.activity()))
                : store(location).find(location);
        FileFormat format = named != null ? named : FormatDetector.detect(text(files.get(0), FileFormat.CSV));
        if (format == FileFormat.PARQUET) {
            SourceFile.fetchAll(files, workspace.activity(), SourceFile::footer);
            return ParquetSchema.parts(files.stream().map(failures::watch).toList(), workspace, conversions.zone());
        }
        SourceFile.fetchAll(files, workspace.activity(), SourceFile::whole);
        List<SourceFile> ordered = format == FileFormat.LOG ? Rotation.oldestFirst(files) : files;
        return List.of(new TextPart(
                ordered.stream().map(file -> text(file, format)).toList(), mentions.fields(), workspace, conversions));
    }

    private TextFile text(SourceFile file, FileFormat format) {
        return new TextFile(file, format, options.input().encoding(), workspace.activity());
    }

    /**
     * {@code --input-format} is for the files whose extension says nothing or agrees with it, so that a lookup table keeps
     * its own format. Where the statement has none of those, it is for all.
     */
    private @Nullable FileFormat format(String location, Mentions mentions) {
        FileFormat given = options.input().format();
        return given != null
                        && (fits(location, given)
                                || mentions.sources().stream()
                                        .noneMatch(name -> isFile(name) && fits(name.text(), given)))
                ? given
                : FileFormat.of(location);
    }

    private static boolean fits(String location, FileFormat given) {
        FileFormat own = FileFormat.of(location);
        return own == null || own == FileFormat.LOG || own == given.family();
    }

    private FileStore store(String location) {
        if (RemoteHosts.serves(location)) {
            return hosts.store(workspace.activity(), workspace::scratch);
        } else if (location.matches("(?s)(?!file:)\\w+://.*")) {
            throw QueryException.invalid(
                    "files cannot be read from " + location.substring(0, location.indexOf(':')) + " URLs");
        }
        return new LocalFiles();
    }
}
