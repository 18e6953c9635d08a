package dev.crossq.engine.function.spelling;

import dev.crossq.engine.function.Catalogue;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.ast.Expression;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of spellings, one for each neighbouring language. All of them serve every dialect. */
public enum Spellings {
    ESQL("ES|QL", Dialect.ESQL),
    SPL("SPL", Dialect.PPL),
    SQL("Postgres, Trino, DuckDB and Elasticsearch SQL", Dialect.SQL);

    private static final Map<Spellings, List<Spelling>> LOADED = new ConcurrentHashMap<>();

    /** A row, and the table that has it. */
    public record Found(Spellings table, Spelling spelling) {}

    private final String title;
    private final Dialect dialect;

    Spellings(String title, Dialect dialect) {
        this.title = title;
        this.dialect = dialect;
    }

    public String title() {
        return title;
    }

    /** The dialect in which the meanings are written, and which looks in this table first. */
    public Dialect dialect() {
        return dialect;
    }

    public List<Spelling> rows() {
        return LOADED.computeIfAbsent(this, table -> switch (table) {
            case ESQL -> EsqlSpellings.rows();
            case SPL -> SplSpellings.rows();
            case SQL -> SqlSpellings.rows();
        });
    }

    /**
     * The row that a call means; null if it means a function of the catalogue, or nothing. The catalogue comes first, so
     * that PPL and SQL keep their answers, but for ES|QL's own rows in ES|QL.
     */
    public static @Nullable Found find(String name, int arguments, Dialect dialect) {
        Stream<Spellings> tables = !Catalogue.takes(name, arguments, dialect.language())
                ? inOrderFor(dialect)
                : Stream.of(ESQL).filter(table -> table.dialect == dialect);
        return named(name, tables)
                .filter(found -> found.spelling().takes(arguments))
                .findFirst()
                .orElse(null);
    }

    /** The rows with a name, those of the dialect's own table first. */
    public static List<Found> named(String name, Dialect dialect) {
        return named(name, inOrderFor(dialect)).toList();
    }

    public static List<String> names() {
        return Stream.of(values())
                .flatMap(table -> table.rows().stream())
                .flatMap(row -> row.names().stream())
                .distinct()
                .toList();
    }

    /** Whether a call is one of an aggregate or window function, by any spelling. */
    public static boolean aggregates(Expression.Call call, Dialect dialect) {
        Found found = find(call.name(), call.arguments().size(), dialect);
        return found != null
                ? found.spelling().aggregates()
                : Catalogue.aggregate(call.name(), dialect.language()) != null;
    }

    private static Stream<Spellings> inOrderFor(Dialect dialect) {
        return Stream.of(values()).sorted(Comparator.comparing(table -> table.dialect != dialect));
    }

    private static Stream<Found> named(String name, Stream<Spellings> tables) {
        String wanted = name.toLowerCase(Locale.ROOT);
        return tables.flatMap(table -> table.rows().stream()
                .filter(row -> row.usage().contains(wanted) && row.names().contains(wanted))
                .map(row -> new Found(table, row)));
    }
}
