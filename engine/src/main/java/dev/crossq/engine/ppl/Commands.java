package dev.crossq.engine.ppl;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.ppl.array.ExpandLowering;
import dev.crossq.engine.ppl.array.FlattenLowering;
import dev.crossq.engine.ppl.array.ForeachLowering;
import dev.crossq.engine.ppl.array.MvCombineLowering;
import dev.crossq.engine.ppl.array.MvExpandLowering;
import dev.crossq.engine.ppl.array.NoMvLowering;
import dev.crossq.engine.ppl.bin.BinLowering;
import dev.crossq.engine.ppl.patterns.PatternsLowering;
import dev.crossq.engine.ppl.pivot.AddColTotalsLowering;
import dev.crossq.engine.ppl.pivot.AddTotalsLowering;
import dev.crossq.engine.ppl.pivot.ChartLowering;
import dev.crossq.engine.ppl.pivot.TimeChartLowering;
import dev.crossq.engine.ppl.pivot.TimeWrapLowering;
import dev.crossq.engine.ppl.pivot.TransposeLowering;
import dev.crossq.engine.ppl.pivot.XySeriesLowering;
import dev.crossq.engine.ppl.text.ConvertLowering;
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
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a command's lowering by the name of its syntax tree's class, so that only those in use are loaded. */
public final class Commands {
    private Commands() {}

    /** Every command, by name. */
    public static List<CommandHelp> help() {
        return Stream.of(
                        SourceCommand.class,
                        FieldCommand.class,
                        RowCommand.class,
                        TextCommand.class,
                        ArrayCommand.class,
                        SummaryCommand.class,
                        PivotCommand.class,
                        CombineCommand.class)
                .flatMap(family -> Stream.of(family.getPermittedSubclasses()))
                .map(Commands::find)
                .filter(Objects::nonNull)
                .flatMap(lowering -> lowering.help().stream())
                .sorted(Comparator.comparing(CommandHelp::name))
                .toList();
    }

    public static Optional<CommandHelp> help(String name) {
        return help().stream()
                .filter(help -> help.name().equalsIgnoreCase(name))
                .findFirst();
    }

    @SuppressWarnings("unchecked")
    static Lowering<Command> lowering(Command command) {
        Lowering<?> lowering = find(command.getClass());
        if (lowering == null) {
            throw QueryException.invalid("this command is not supported");
        }
        return (Lowering<Command>) lowering;
    }

    private static @Nullable Lowering<?> find(Class<?> syntax) {
        return switch (syntax.getSimpleName()) {
            case "AddColTotals" -> new AddColTotalsLowering();
            case "AddTotals" -> new AddTotalsLowering();
            case "Append" -> new AppendLowering();
            case "AppendCol" -> new AppendColLowering();
            case "AppendPipe" -> new AppendPipeLowering();
            case "Bin" -> new BinLowering();
            case "Chart" -> new ChartLowering();
            case "Convert" -> new ConvertLowering();
            case "Dedup" -> new DedupLowering();
            case "Eval" -> new EvalLowering();
            case "EventStats" -> new EventStatsLowering();
            case "Expand" -> new ExpandLowering();
            case "Fields" -> new FieldsLowering();
            case "FillNull" -> new FillNullLowering();
            case "Flatten" -> new FlattenLowering();
            case "Foreach" -> new ForeachLowering();
            case "GraphLookup" -> new GraphLookupLowering();
            case "Grok" -> new GrokLowering();
            case "Head" -> new HeadLowering();
            case "Insist" -> new InsistLowering();
            case "Join" -> new JoinLowering();
            case "Lookup" -> new LookupLowering();
            case "MakeResults" -> new MakeResultsLowering();
            case "MultiSearch" -> new MultiSearchLowering();
            case "MvCombine" -> new MvCombineLowering();
            case "MvExpand" -> new MvExpandLowering();
            case "NoMv" -> new NoMvLowering();
            case "Parse" -> new ParseLowering();
            case "Patterns" -> new PatternsLowering();
            case "Regex" -> new RegexLowering();
            case "Rename" -> new RenameLowering();
            case "Replace" -> new ReplaceLowering();
            case "Reverse" -> new ReverseLowering();
            case "Rex" -> new RexLowering();
            case "Search" -> new SearchLowering();
            case "Sort" -> new SortLowering();
            case "Spath" -> new SpathLowering();
            case "Stats" -> new StatsLowering();
            case "StreamStats" -> new StreamStatsLowering();
            case "TimeChart" -> new TimeChartLowering();
            case "TimeWrap" -> new TimeWrapLowering();
            case "Top" -> new TopLowering();
            case "Transpose" -> new TransposeLowering();
            case "Trendline" -> new TrendlineLowering();
            case "Union" -> new UnionLowering();
            case "Where" -> new WhereLowering();
            case "XySeries" -> new XySeriesLowering();
            default -> null;
        };
    }
}
