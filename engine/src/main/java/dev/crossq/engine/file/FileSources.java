package dev.crossq.engine.file;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.file.remote.RemoteHosts;
import dev.crossq.engine.file.text.TextPart;
import dev.crossq.engine.local.Workspace;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Conversions;
import dev.crossq.grammar.ast.SourceName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Opens the files that one statement names. */
public final class FileSources {
    private final Workspace workspace;
    private final RemoteHosts hosts;
    private final StandardInput stdin;
    private final Conversions conversions;
    private final ParquetFailures failures = new ParquetFailures();
    private final Map<String, List<Part>> opened = new HashMap<>();

    public FileSources(Workspace workspace, RemoteHosts hosts, StandardInput stdin, Conversions conversions) {
        this.stdin = stdin;
        this.hosts = hosts;
        this.workspace = workspace;
        this.conversions = conversions;
        workspace.explainFailures(failures::explain);
    }

    /** Whether the name stands for files rather than indices. */
    public static boolean isFile(SourceName name) {
        return name.quoted()
                && (name.text().equals(StandardInput.LOCATION)
                        || FileFormat.of(name.text()) != null
                        || RemoteHosts.serves(name.text()));
    }

    public Table open(List<String> locations) {
        List<Part> parts = locations.stream()
                .flatMap(location -> opened.computeIfAbsent(location, this::parts).stream())
                .toList();
        return new FileTable(
                locations.stream().map(FileFormat::withoutQuery).collect(Collectors.joining(", ")), parts, workspace);
    }

    private List<Part> parts(String location) {
        FileFormat named = FileFormat.of(location);
        if (named == null && RemoteHosts.serves(location)) {
            throw QueryException.invalid(
                    null,
                    "cannot tell the format of " + FileFormat.withoutQuery(location),
                    "its path must end in .parquet, .csv, .tsv, .json or .ndjson; for a folder in S3, add a pattern such as **/*.parquet");
        }
        List<SourceFile> files = named == null
                ? List.of(stdin.file(workspace.activity()))
                : store(location).find(location);
        FileFormat format = named == null ? FileFormat.of(files.get(0)) : named;
        if (format != FileFormat.PARQUET) {
            SourceFile.fetchAll(files, workspace.activity(), SourceFile::whole);
            return List.of(new TextPart(files, format, workspace, conversions, workspace.activity()));
        }
        SourceFile.fetchAll(files, workspace.activity(), SourceFile::footer);
        return ParquetSchema.parts(files.stream().map(failures::watch).toList(), workspace, conversions.zone());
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
