package dev.crossq.grammar;

import java.util.Set;

/**
 * What a statement's words mean. Everything in which the dialects differ is here, but for the spellings of functions,
 * which have tables of their own in the engine.
 */
public enum Dialect {
    PPL(
            "PPL",
            Language.PPL,
            Trait.OWN_TYPE_NAMES,
            Trait.UPPER_CASE_BOOLEANS,
            Trait.TIMES_AS_SECONDS,
            Trait.SORT_KEYS_WITHOUT_COMMAS,
            Trait.FIELDS_IN_SINGLE_QUOTES),

    /** A pipeline that begins with FROM or ROW. */
    ESQL(
            "ES|QL",
            Language.PPL,
            Trait.OWN_TYPE_NAMES,
            Trait.UPPER_CASE_BOOLEANS,
            Trait.UPPER_CASE_KEYWORDS,
            Trait.RAW_STRINGS,
            Trait.UNNAMED_EVAL,
            Trait.QUESTION_MARK_PARAMETERS,
            Trait.LUCENE_PATTERNS,
            Trait.NULLS_SORT_HIGH,
            Trait.CONVERTING_CASTS,
            Trait.NULL_WITHOUT_MATCH,
            Trait.WINDOW_KEYS_ARE_COLUMNS,
            Trait.LATEST_COLUMN_WINS),

    SQL(
            "SQL",
            Language.SQL,
            Trait.UPPER_CASE_KEYWORDS,
            Trait.JOINS_HAVE_NO_MAIN_SIDE,
            Trait.NEIGHBOURS_COUNT_FROM_ONE,
            Trait.SQL_NUMERIC_RESULTS);

    public enum Trait {
        /** Types are called {@code bigint}, {@code string} and so on, and not as in a mapping. */
        OWN_TYPE_NAMES,
        /** CAST writes a boolean as TRUE or FALSE. */
        UPPER_CASE_BOOLEANS,
        /** Messages show keywords in upper case. */
        UPPER_CASE_KEYWORDS,
        /** Three double quotes hold a string as it is, and in one pair {@code \n}, {@code \r} and {@code \t} are escapes. */
        RAW_STRINGS,
        /** An expression of EVAL or ROW needs no name, and is then called by its text. */
        UNNAMED_EVAL,
        /** {@code ?name} is a parameter too. */
        QUESTION_MARK_PARAMETERS,
        /** As in SPL, {@code sort -a -b} has two keys. */
        SORT_KEYS_WITHOUT_COMMAS,
        /** LIKE takes {@code *} and {@code ?} and minds case, and RLIKE matches the whole value in Lucene's syntax. */
        LUCENE_PATTERNS,
        /** Nulls come last ascending and first descending. */
        NULLS_SORT_HIGH,
        /** {@code ::} rounds to whole numbers, writes times in ISO 8601, and reads {@code date} as a timestamp. */
        CONVERTING_CASTS,
        /** Where grok finds no match its fields are null, and not empty. */
        NULL_WITHOUT_MATCH,
        /** A field that is computed again moves to the end, and KEEP puts one where it is named most exactly. */
        LATEST_COLUMN_WINS,
        /** A key that INLINE STATS computes becomes a column. */
        WINDOW_KEYS_ARE_COLUMNS,
        /** As in SPL, a number added to a time is seconds, and so is the difference of two times. */
        TIMES_AS_SECONDS,
        /** As in SPL, {@code 'a.b' = "x"} tests a field. */
        FIELDS_IN_SINGLE_QUOTES,
        /** Other dialects of the language give {@code tags[1]} another meaning, so it warns. */
        NEIGHBOURS_COUNT_FROM_ONE,
        /** After a join, {@code _id} and the like need an alias, where otherwise they are the left side's. */
        JOINS_HAVE_NO_MAIN_SIDE,
        /** {@code floor}, {@code sign}, a seeded {@code rand} and a window's variance give what OpenSearch's SQL gives. */
        SQL_NUMERIC_RESULTS
    }

    /** The advice that depends on the language. {@code %s} stands for a name, and {@code %n} for it as it must be typed. */
    public enum Hint {
        UNMAPPED_FIELD("INSIST %n", "EXTRACT_FROM_SOURCE('%s')"),
        MISPLACED_AGGREGATE(
                "use it in stats, eventstats or streamstats",
                "aggregates belong in SELECT, HAVING and ORDER BY, and not inside each other"),
        MISPLACED_WINDOW(
                "compute it with eventstats or streamstats",
                "it belongs in SELECT, QUALIFY or ORDER BY, outside other windows and aggregates"),
        MISSING_WINDOW("%s belongs in eventstats or streamstats", "%s needs an OVER clause"),
        SUBQUERY_COLUMNS("end it with a fields command", "select just those");

        private final String piped;
        private final String sql;

        Hint(String piped, String sql) {
            this.piped = piped;
            this.sql = sql;
        }
    }

    private final String title;
    private final Language language;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Trait> traits;

    Dialect(String title, Language language, Trait... traits) {
        this.title = title;
        this.language = language;
        this.traits = Set.of(traits);
    }

    /** The dialect of a statement in the language that begins with this word. */
    public static Dialect of(Language language, String firstWord) {
        return switch (language) {
            case SQL -> SQL;
            case PPL -> firstWord.equalsIgnoreCase("from") || firstWord.equalsIgnoreCase("row") ? ESQL : PPL;
        };
    }

    public String title() {
        return title;
    }

    /** The grammar that reads it. */
    public Language language() {
        return language;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public String hint(Hint hint) {
        return switch (language) {
            case PPL -> hint.piped;
            case SQL -> hint.sql;
        };
    }

    public String hint(Hint hint, String name) {
        return hint(hint).replace("%s", name).replace("%n", quoted(name));
    }

    /** A field's name as it must be typed, in any dialect. */
    public static String quoted(String name) {
        return name.matches("[\\p{L}_@][\\p{L}\\d_@]*(\\.[\\p{L}\\d_@]+)*")
                ? name
                : "`" + name.replace("`", "``") + "`";
    }

    /** Where nulls go when a sort key does not say. */
    public boolean putsNullsFirst(boolean descending) {
        return descending == has(Trait.NULLS_SORT_HIGH);
    }

    /** The name of a type, given the one that mappings have for it. */
    public String typeName(String mapped) {
        return !has(Trait.OWN_TYPE_NAMES)
                ? mapped
                : switch (mapped) {
                    case "byte" -> "tinyint";
                    case "short" -> "smallint";
                    case "integer" -> "int";
                    case "long" -> "bigint";
                    case "keyword", "text" -> "string";
                    case "object" -> "struct";
                    case "nested" -> "array";
                    default -> mapped;
                };
    }
}
