package dev.crossq.engine.pushdown;

import dev.crossq.ccs.Activity;
import dev.crossq.ccs.view.View;
import dev.crossq.engine.StatementOptions;
import java.util.List;

/** What the fetches of one statement share. Thread-safe. */
public final class FetchContext {
    private final View view;
    private final StatementOptions options;
    private final Activity activity;
    private long suspects;
    private boolean trusted;

    public FetchContext(View view, StatementOptions options, Activity activity) {
        this.view = view;
        this.options = options;
        this.activity = activity;
    }

    View view() {
        return view;
    }

    StatementOptions options() {
        return options;
    }

    Activity activity() {
        return activity;
    }

    /** Whether the user would rather trust the index than have so many more documents read to check these fields. */
    synchronized boolean trustsRatherThanReads(List<String> fields, long documents) {
        suspects += documents;
        trusted = trusted || options.trust().trusts(fields, suspects);
        if (!trusted) {
            activity.listener().checking(fields);
        }
        return trusted;
    }
}
