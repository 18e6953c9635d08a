package dev.crossq.grammar.token;

import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Language;
import org.jspecify.annotations.Nullable;

/**
 * Tells which line comments and strings a statement has, as its words go by. Until a word shows the language, and in the metadata
 * statements that both share, every style counts.
 */
public final class CommentStyles {
    private final @Nullable Language given;
    private boolean settled;
    private boolean ppl = true;
    private boolean sql = true;
    private Dialect dialect = Dialect.PPL;

    public CommentStyles(@Nullable Language given) {
        this.given = given;
    }

    /** For an expression, whose words do not tell. */
    public CommentStyles(Dialect dialect) {
        this(dialect.language());
        see("");
        this.dialect = dialect;
    }

    public void see(String word) {
        if (settled || word.equals("(") || word.equalsIgnoreCase("explain")) {
            return;
        }
        settled = true;
        if (!Keywords.startsMetadata(word)) {
            sql = given == null ? Keywords.startsQuery(word) : given == Language.SQL;
            ppl = !sql;
            dialect = Dialect.of(sql ? Language.SQL : Language.PPL, word);
        }
    }

    /** Whether {@code --} between these characters (-1 for none) begins a comment: not in {@code 5--3} or {@code a--b}. */
    public static boolean dashesComment(int before, int after) {
        return after <= ' ' || before <= ' ' || before == ',' || before == ';';
    }

    /** Whether a slash between these characters begins a path, as in {@code url:/a/*}. No comment starts inside one. */
    public boolean beginsPath(int before, int after) {
        return !sql && (before == ':' || (before == '=' && Character.isLetter(after)));
    }

    public boolean isSettled() {
        return settled;
    }

    public boolean rawStrings() {
        return dialect.has(Dialect.Trait.RAW_STRINGS);
    }

    public boolean ppl() {
        return ppl;
    }

    public boolean sql() {
        return sql;
    }
}
