package dev.crossq.engine.ppl.source;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.analysis.SearchFilter;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Datasets;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.grammar.ppl.SourceCommand;
import java.util.List;

public final class SearchLowering implements Lowering<SourceCommand.Search> {
    @Override
    public Relation lower(SourceCommand.Search search, Relation input, Analysis analysis) {
        Relation rows = Datasets.read(search.source(), input.scope().outer(), analysis);
        return search.filter() == null
                ? rows
                : rows.filter(SearchFilter.lower(search.filter(), analysis.expressions(rows.scope())));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "search",
                        "[search] source=SOURCE, ... [TERM | \"PHRASE\" | FIELD=VALUE | FIELD:VALUE | [SUBSEARCH] | FIELD IN (VALUE, ...) | earliest=TIME | latest=TIME] ...",
                        "Reads the rows that match every part. Values take * and ?, NOT keeps nulls, and OR binds tighter than AND. A time is now, -7d, -1d@d, epoch seconds or a date. FIELD:VALUE is Lucene's and KQL's, as in status:[500 TO 599], level:(WARN OR ERROR) and user:*. Later in a pipeline it takes no source.",
                        "search source=logs timeout status>=500 earliest=-30d | head 5"),
                new CommandHelp(
                        "source",
                        "source=SOURCE, ... [as ALIAS]",
                        "Reads indices, here or on other clusters, or files.",
                        "source=logs, eu:logs | stats count() by _cluster"),
                new CommandHelp(
                        "from",
                        "from SOURCE, ... [metadata FIELD, ...]",
                        "As source=, with _id, _index, _score or _version as columns if asked. A statement that begins with it is ES|QL.",
                        "FROM logs | KEEP service, status | LIMIT 5"),
                new CommandHelp(
                        "describe",
                        "describe SOURCE, ...",
                        "Lists the fields of indices or files, with their types.",
                        "describe logs"),
                new CommandHelp(
                        "show",
                        "show tables [like PATTERN] | show clusters",
                        "Lists indices or clusters.",
                        "show clusters"));
    }
}
