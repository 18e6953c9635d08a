package dev.crossq.engine.function;

import java.util.List;

/** The families of functions, in the order they are searched. Each is loaded on first use. */
public enum Family {
    AGGREGATION("Aggregation"),
    GROUPING("Grouping"),
    REGEX("Regular expressions"),
    UNMAPPED("Unmapped fields");

    private final String title;

    Family(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    List<FunctionEntry> load() {
        return switch (this) {
            case AGGREGATION -> AggregateFunctions.entries();
            case GROUPING -> GroupingFunctions.entries();
            case REGEX -> RegexFunctions.entries();
            case UNMAPPED -> UnmappedFunctions.entries();
        };
    }

    /** Whether it holds the aggregate and window functions, or scalar ones. */
    boolean aggregates() {
        return this == AGGREGATION;
    }
}
