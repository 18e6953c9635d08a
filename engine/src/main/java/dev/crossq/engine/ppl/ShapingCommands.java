package dev.crossq.engine.ppl;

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
import org.jspecify.annotations.Nullable;

/** The commands that take text and arrays apart, convert values and pivot tables. */
final class ShapingCommands {
    private ShapingCommands() {}

    static @Nullable Lowering<?> lowering(String syntax) {
        return switch (syntax) {
            case "Regex" -> new RegexLowering();
            case "Rex" -> new RexLowering();
            case "Parse" -> new ParseLowering();
            case "Grok" -> new GrokLowering();
            case "Replace" -> new ReplaceLowering();
            case "Spath" -> new SpathLowering();
            case "Convert" -> new ConvertLowering();
            case "Patterns" -> new PatternsLowering();
            case "Bin" -> new BinLowering();
            case "Expand" -> new ExpandLowering();
            case "MvExpand" -> new MvExpandLowering();
            case "Flatten" -> new FlattenLowering();
            case "MvCombine" -> new MvCombineLowering();
            case "NoMv" -> new NoMvLowering();
            case "Foreach" -> new ForeachLowering();
            case "Chart" -> new ChartLowering();
            case "TimeChart" -> new TimeChartLowering();
            case "TimeWrap" -> new TimeWrapLowering();
            case "Transpose" -> new TransposeLowering();
            case "XySeries" -> new XySeriesLowering();
            case "AddTotals" -> new AddTotalsLowering();
            case "AddColTotals" -> new AddColTotalsLowering();
            default -> null;
        };
    }
}
