package dev.crossq.grammar;

import dev.crossq.grammar.generated.QueryLexer;
import dev.crossq.grammar.token.Keywords;
import dev.crossq.grammar.token.Tokens;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;

/** The two query languages. */
public enum Language {
    PPL,
    SQL;

    /** The language that a statement's first words show. SHOW and DESCRIBE are SQL only with TABLES and no pipe. */
    public static Language of(String text) {
        List<CommonToken> tokens = Tokens.lex(text, null).significant();
        int first = 0;
        while (tokens.get(first).getType() == QueryLexer.OPEN
                || tokens.get(first).getText().equalsIgnoreCase("explain")) {
            first++;
        }
        String word = tokens.get(first).getText();
        if (Keywords.startsMetadata(word)) {
            boolean tables = tokens.get(first + 1).getText().equalsIgnoreCase("tables");
            return tables && tokens.stream().noneMatch(token -> token.getType() == QueryLexer.PIPE) ? SQL : PPL;
        }
        return Keywords.startsQuery(word) ? SQL : PPL;
    }
}
