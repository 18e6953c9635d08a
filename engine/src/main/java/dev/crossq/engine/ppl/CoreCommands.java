package dev.crossq.engine.ppl;

import org.jspecify.annotations.Nullable;

/** The commands that read, choose, summarize and combine rows. */
final class CoreCommands {
    private CoreCommands() {}

    static @Nullable Lowering<?> lowering(String syntax) {
        return switch (syntax) {
            case "Append" -> new AppendLowering();
            case "AppendCol" -> new AppendColLowering();
            case "AppendPipe" -> new AppendPipeLowering();
            case "Dedup" -> new DedupLowering();
            case "Eval" -> new EvalLowering();
            case "EventStats" -> new EventStatsLowering();
            case "Fields" -> new FieldsLowering();
            case "FillNull" -> new FillNullLowering();
            case "GraphLookup" -> new GraphLookupLowering();
            case "Head" -> new HeadLowering();
            case "Insist" -> new InsistLowering();
            case "Join" -> new JoinLowering();
            case "Lookup" -> new LookupLowering();
            case "MakeResults" -> new MakeResultsLowering();
            case "MultiSearch" -> new MultiSearchLowering();
            case "Rename" -> new RenameLowering();
            case "Reverse" -> new ReverseLowering();
            case "Search" -> new SearchLowering();
            case "Sort" -> new SortLowering();
            case "Stats" -> new StatsLowering();
            case "StreamStats" -> new StreamStatsLowering();
            case "Top" -> new TopLowering();
            case "Trendline" -> new TrendlineLowering();
            case "Union" -> new UnionLowering();
            case "Where" -> new WhereLowering();
            default -> null;
        };
    }
}
