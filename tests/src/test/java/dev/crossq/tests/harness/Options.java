package dev.crossq.tests.harness;

import dev.crossq.ccs.RemoteSchemaMode;
import dev.crossq.engine.FileFormat;
import dev.crossq.engine.IndexTrust;
import dev.crossq.engine.InputOptions;
import dev.crossq.engine.StatementOptions;
import dev.crossq.grammar.Language;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** Builds the options of a statement, starting from the defaults. */
public final class Options {
    private static final StatementOptions DEFAULTS = StatementOptions.DEFAULTS;

    private final Map<String, String> parameters = new HashMap<>();
    private Language language = DEFAULTS.language();
    private ZoneId zone = DEFAULTS.zone();
    private RemoteSchemaMode remoteSchema = DEFAULTS.remoteSchema();
    private Integer pageSize = DEFAULTS.pageSize();
    private StatementOptions.FetchLimit fetchLimit = DEFAULTS.fetchLimit();
    private InputOptions input = DEFAULTS.input();
    private IndexTrust trust = IndexTrust.NEVER;
    private boolean pushdown = true;
    private boolean explain;
    private boolean approximate;
    private boolean allowPartial;

    public Options parameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    public Options language(Language value) {
        language = value;
        return this;
    }

    public Options zone(ZoneId value) {
        zone = value;
        return this;
    }

    public ZoneId zone() {
        return zone;
    }

    public Options remoteSchema(RemoteSchemaMode value) {
        remoteSchema = value;
        return this;
    }

    public Options pageSize(int value) {
        pageSize = value;
        return this;
    }

    public Options maxFetch(long most) {
        fetchLimit = documents -> documents <= most;
        return this;
    }

    public Options pushdown(boolean value) {
        pushdown = value;
        return this;
    }

    public Options input(FileFormat format, Charset encoding) {
        input = new InputOptions(format, encoding);
        return this;
    }

    public Options explain() {
        explain = true;
        return this;
    }

    public Options approximate() {
        approximate = true;
        return this;
    }

    public Options allowPartial() {
        allowPartial = true;
        return this;
    }

    boolean allowsPartial() {
        return allowPartial;
    }

    public Options trust(IndexTrust trust) {
        this.trust = trust;
        return this;
    }

    public StatementOptions build() {
        return new StatementOptions(
                language,
                parameters,
                input,
                DEFAULTS.assertions(),
                zone,
                remoteSchema,
                explain,
                pushdown,
                approximate,
                approximate ? IndexTrust.ALWAYS : trust,
                pageSize,
                DEFAULTS.keepAlive(),
                Duration.ofMinutes(2),
                fetchLimit,
                DEFAULTS.cursor(),
                DEFAULTS.sources());
    }
}
