package dev.crossq.grammar;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LexingTest {
    @Test
    void aWordIsAKeywordOnlyWhereItActsAsOne() {
        assertEquals(
                "KEYWORD:source OPERATOR:= NAME:eu:logs-* PIPE:| KEYWORD:where NAME:where OPERATOR:> PARAMETER:$n COMMENT:// why",
                kinds("source=eu:logs-* | where where > $n // why", Language.PPL));
    }

    @Test
    void unfinishedTextHasTokensToo() {
        assertEquals(
                "KEYWORD:select NAME:f BRACKET:( QUOTED_NAME:`a` COMMA:, OTHER:? UNCLOSED:'it''s",
                kinds("select f(`a`, ? 'it''s", Language.SQL));
    }

    @Test
    void eachStatementStartsAfresh() {
        assertEquals(
                "KEYWORD:from NAME:a SEMICOLON:; KEYWORD:makeresults OPTION:count OPERATOR:= NUMBER:1",
                kinds("from a; makeresults count=1", Language.PPL));
    }

    private static String kinds(String text, Language language) {
        return Lexing.tokens(text, language).stream()
                .map(token -> token.kind() + ":" + token.span().textIn(text))
                .collect(Collectors.joining(" "));
    }
}
