package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.ppl.array.ExpandLowering;
import dev.crossq.engine.ppl.array.FlattenLowering;
import dev.crossq.engine.ppl.array.ForeachLowering;
import dev.crossq.engine.ppl.array.MvCombineLowering;
import dev.crossq.engine.ppl.array.MvExpandLowering;
import dev.crossq.engine.ppl.array.NoMvLowering;
import dev.crossq.engine.ppl.bin.BinLowering;
import dev.crossq.engine.ppl.combine.AppendColLowering;
import dev.crossq.engine.ppl.combine.AppendLowering;
import dev.crossq.engine.ppl.combine.AppendPipeLowering;
import dev.crossq.engine.ppl.combine.GraphLookupLowering;
import dev.crossq.engine.ppl.combine.JoinLowering;
import dev.crossq.engine.ppl.combine.LookupJoinLowering;
import dev.crossq.engine.ppl.combine.LookupLowering;
import dev.crossq.engine.ppl.combine.MultiSearchLowering;
import dev.crossq.engine.ppl.combine.UnionLowering;
import dev.crossq.engine.ppl.field.EvalLowering;
import dev.crossq.engine.ppl.field.FieldsLowering;
import dev.crossq.engine.ppl.field.FillNullLowering;
import dev.crossq.engine.ppl.field.InsistLowering;
import dev.crossq.engine.ppl.field.RenameLowering;
import dev.crossq.engine.ppl.field.ShowMetadataLowering;
import dev.crossq.engine.ppl.patterns.PatternsLowering;
import dev.crossq.engine.ppl.pivot.AddColTotalsLowering;
import dev.crossq.engine.ppl.pivot.AddTotalsLowering;
import dev.crossq.engine.ppl.pivot.ChartLowering;
import dev.crossq.engine.ppl.pivot.TimeChartLowering;
import dev.crossq.engine.ppl.pivot.TimeWrapLowering;
import dev.crossq.engine.ppl.pivot.TransposeLowering;
import dev.crossq.engine.ppl.pivot.XySeriesLowering;
import dev.crossq.engine.ppl.profile.ContrastLowering;
import dev.crossq.engine.ppl.profile.FieldSummaryLowering;
import dev.crossq.engine.ppl.row.DedupLowering;
import dev.crossq.engine.ppl.row.HeadLowering;
import dev.crossq.engine.ppl.row.RefineLowering;
import dev.crossq.engine.ppl.row.ReverseLowering;
import dev.crossq.engine.ppl.row.SampleLowering;
import dev.crossq.engine.ppl.row.SortLowering;
import dev.crossq.engine.ppl.row.TailLowering;
import dev.crossq.engine.ppl.row.WhereLowering;
import dev.crossq.engine.ppl.source.MakeResultsLowering;
import dev.crossq.engine.ppl.source.RowLowering;
import dev.crossq.engine.ppl.source.SearchLowering;
import dev.crossq.engine.ppl.summary.EventStatsLowering;
import dev.crossq.engine.ppl.summary.StatsLowering;
import dev.crossq.engine.ppl.summary.StreamStatsLowering;
import dev.crossq.engine.ppl.summary.TopLowering;
import dev.crossq.engine.ppl.summary.TrendlineLowering;
import dev.crossq.engine.ppl.text.ConvertLowering;
import dev.crossq.engine.ppl.text.DissectLowering;
import dev.crossq.engine.ppl.text.ExtractLowering;
import dev.crossq.engine.ppl.text.GrokLowering;
import dev.crossq.engine.ppl.text.ParseLowering;
import dev.crossq.engine.ppl.text.RegexLowering;
import dev.crossq.engine.ppl.text.ReplaceLowering;
import dev.crossq.engine.ppl.text.RexLowering;
import dev.crossq.engine.ppl.text.SpathLowering;
import dev.crossq.grammar.ppl.ArrayCommand;
import dev.crossq.grammar.ppl.CombineCommand;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.FieldCommand;
import dev.crossq.grammar.ppl.PivotCommand;
import dev.crossq.grammar.ppl.RowCommand;
import dev.crossq.grammar.ppl.SourceCommand;
import dev.crossq.grammar.ppl.SummaryCommand;
import dev.crossq.grammar.ppl.TextCommand;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The table of commands: the lowering for each kind of syntax tree. */
public final class Commands {
    private Commands() {}

    /** A row of the table. Its type makes sure that the lowering is the one for that tree. */
    private record Entry<C extends Command>(Class<C> syntax, Lowering<C> lowering) {
        Relation lower(Command command, Relation input, Analysis analysis) {
            return lowering.lower(syntax.cast(command), input, analysis);
        }
    }

    /** The table is in parts, so that a query loads only the families that it uses. */
    private enum Family {
        SOURCE(SourceCommand.class),
        FIELD(FieldCommand.class),
        ROW(RowCommand.class),
        TEXT(TextCommand.class),
        ARRAY(ArrayCommand.class),
        SUMMARY(SummaryCommand.class),
        PIVOT(PivotCommand.class),
        COMBINE(CombineCommand.class);

        private final Class<? extends Command> syntax;

        Family(Class<? extends Command> syntax) {
            this.syntax = syntax;
        }

        List<Entry<?>> entries() {
            return switch (this) {
                case SOURCE ->
                    List.of(
                            new Entry<>(SourceCommand.MakeResults.class, new MakeResultsLowering()),
                            new Entry<>(SourceCommand.Row.class, new RowLowering()),
                            new Entry<>(SourceCommand.Search.class, new SearchLowering()));
                case FIELD ->
                    List.of(
                            new Entry<>(FieldCommand.Bin.class, new BinLowering()),
                            new Entry<>(FieldCommand.Convert.class, new ConvertLowering()),
                            new Entry<>(FieldCommand.Eval.class, new EvalLowering()),
                            new Entry<>(FieldCommand.Fields.class, new FieldsLowering()),
                            new Entry<>(FieldCommand.FillNull.class, new FillNullLowering()),
                            new Entry<>(FieldCommand.Foreach.class, new ForeachLowering()),
                            new Entry<>(FieldCommand.Insist.class, new InsistLowering()),
                            new Entry<>(FieldCommand.Rename.class, new RenameLowering()),
                            new Entry<>(FieldCommand.ShowMetadata.class, new ShowMetadataLowering()),
                            new Entry<>(FieldCommand.Replace.class, new ReplaceLowering()));
                case ROW ->
                    List.of(
                            new Entry<>(RowCommand.Dedup.class, new DedupLowering()),
                            new Entry<>(RowCommand.Head.class, new HeadLowering()),
                            new Entry<>(RowCommand.Refine.class, new RefineLowering()),
                            new Entry<>(RowCommand.Tail.class, new TailLowering()),
                            new Entry<>(RowCommand.Regex.class, new RegexLowering()),
                            new Entry<>(RowCommand.Reverse.class, new ReverseLowering()),
                            new Entry<>(RowCommand.Sample.class, new SampleLowering()),
                            new Entry<>(RowCommand.Sort.class, new SortLowering()),
                            new Entry<>(RowCommand.Where.class, new WhereLowering()));
                case TEXT ->
                    List.of(
                            new Entry<>(TextCommand.Dissect.class, new DissectLowering()),
                            new Entry<>(TextCommand.Extract.class, new ExtractLowering()),
                            new Entry<>(TextCommand.Grok.class, new GrokLowering()),
                            new Entry<>(TextCommand.Parse.class, new ParseLowering()),
                            new Entry<>(TextCommand.Patterns.class, new PatternsLowering()),
                            new Entry<>(TextCommand.Rex.class, new RexLowering()),
                            new Entry<>(TextCommand.Spath.class, new SpathLowering()));
                case ARRAY ->
                    List.of(
                            new Entry<>(ArrayCommand.Expand.class, new ExpandLowering()),
                            new Entry<>(ArrayCommand.Flatten.class, new FlattenLowering()),
                            new Entry<>(ArrayCommand.MvCombine.class, new MvCombineLowering()),
                            new Entry<>(ArrayCommand.MvExpand.class, new MvExpandLowering()),
                            new Entry<>(ArrayCommand.NoMv.class, new NoMvLowering()));
                case SUMMARY ->
                    List.of(
                            new Entry<>(SummaryCommand.AddColTotals.class, new AddColTotalsLowering()),
                            new Entry<>(SummaryCommand.AddTotals.class, new AddTotalsLowering()),
                            new Entry<>(SummaryCommand.Contrast.class, new ContrastLowering()),
                            new Entry<>(SummaryCommand.FieldSummary.class, new FieldSummaryLowering()),
                            new Entry<>(SummaryCommand.EventStats.class, new EventStatsLowering()),
                            new Entry<>(SummaryCommand.Stats.class, new StatsLowering()),
                            new Entry<>(SummaryCommand.StreamStats.class, new StreamStatsLowering()),
                            new Entry<>(SummaryCommand.Top.class, new TopLowering()),
                            new Entry<>(SummaryCommand.Trendline.class, new TrendlineLowering()));
                case PIVOT ->
                    List.of(
                            new Entry<>(PivotCommand.Chart.class, new ChartLowering()),
                            new Entry<>(PivotCommand.TimeChart.class, new TimeChartLowering()),
                            new Entry<>(PivotCommand.TimeWrap.class, new TimeWrapLowering()),
                            new Entry<>(PivotCommand.Transpose.class, new TransposeLowering()),
                            new Entry<>(PivotCommand.XySeries.class, new XySeriesLowering()));
                case COMBINE ->
                    List.of(
                            new Entry<>(CombineCommand.Append.class, new AppendLowering()),
                            new Entry<>(CombineCommand.AppendCol.class, new AppendColLowering()),
                            new Entry<>(CombineCommand.AppendPipe.class, new AppendPipeLowering()),
                            new Entry<>(CombineCommand.GraphLookup.class, new GraphLookupLowering()),
                            new Entry<>(CombineCommand.Join.class, new JoinLowering()),
                            new Entry<>(CombineCommand.Lookup.class, new LookupLowering()),
                            new Entry<>(CombineCommand.LookupJoin.class, new LookupJoinLowering()),
                            new Entry<>(CombineCommand.MultiSearch.class, new MultiSearchLowering()),
                            new Entry<>(CombineCommand.Union.class, new UnionLowering()));
            };
        }
    }

    /** Every command, by name. */
    public static List<CommandHelp> help() {
        return Stream.of(Family.values())
                .flatMap(family -> family.entries().stream())
                .flatMap(entry -> entry.lowering().help().stream())
                .sorted(Comparator.comparing(CommandHelp::name))
                .toList();
    }

    public static Optional<CommandHelp> help(String name) {
        return help().stream()
                .filter(help -> help.name().equalsIgnoreCase(name))
                .findFirst();
    }

    static Relation lower(Command command, Relation input, Analysis analysis) {
        for (Family family : Family.values()) {
            if (family.syntax.isInstance(command)) {
                for (Entry<?> entry : family.entries()) {
                    if (entry.syntax().isInstance(command)) {
                        return entry.lower(command, input, analysis);
                    }
                }
            }
        }
        throw QueryException.invalid("this command is not supported");
    }
}
