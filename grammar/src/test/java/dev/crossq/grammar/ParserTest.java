package dev.crossq.grammar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Command;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Pipeline;
import dev.crossq.grammar.ppl.SourceCommand;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ParserTest {
    @TestFactory
    Stream<DynamicTest> expressionsAreTheSameInBothLanguages() {
        return Stream.of(Dialect.PPL, Dialect.SQL)
                .flatMap(language -> check("expressions.txt", text -> Shapes.of(Parser.expression(text, language))));
    }

    @TestFactory
    Stream<DynamicTest> pipelines() {
        return check("ppl.txt", ParserTest::lastCommand);
    }

    @TestFactory
    Stream<DynamicTest> sql() {
        return check("sql.txt", ParserTest::query);
    }

    @TestFactory
    Stream<DynamicTest> errors() {
        return check("errors.txt", ParserTest::error);
    }

    @Test
    void theFirstWordsTellTheLanguage() {
        for (String sql : List.of(
                "select 1",
                "-- note\n(SELECT 1)",
                "/* a */ explain with a as (select 1) select 2",
                "VALUES (1)",
                "SHOW TABLES LIKE %")) {
            assertEquals(Language.SQL, Parser.statement(sql, null).language(), sql);
        }
        for (String ppl : List.of(
                "source=select", "# note\nfrom a", "describe a", "show tables | head", "explain simple source=a;")) {
            assertEquals(Language.PPL, Parser.statement(ppl, null).language(), ppl);
        }
    }

    @Test
    void explainIsAFlag() {
        assertTrue(Parser.statement("EXPLAIN SELECT 1", null).explain());
        assertTrue(Parser.statement("explain cost source=a", null).explain());
        assertFalse(Parser.statement("explain=1 source=a", null).explain());
    }

    @Test
    void spansCountUtf16Units() {
        String text = "'😀😀' + größe";
        Expression.Operation sum = (Expression.Operation) Parser.expression(text, Dialect.PPL);
        assertEquals("größe", sum.operands().get(1).span().textIn(text));
    }

    @Test
    void longFlatListsParse() {
        Expression.Operation or =
                (Expression.Operation) Parser.expression("a = 1" + " or a = 2".repeat(4_999), Dialect.SQL);
        assertEquals(5_000, or.operands().size());
        Expression.Operation in =
                (Expression.Operation) Parser.expression("a in (1" + ", 'abc'".repeat(59_999) + ")", Dialect.PPL);
        assertEquals(60_001, in.operands().size());
    }

    @Test
    void nestingUpToTheLimitParses() {
        int depth = Parser.MAX_NESTING;
        assertEquals("1", Shapes.of(Parser.expression("(".repeat(depth) + "1" + ")".repeat(depth), Dialect.SQL)));
        assertEquals(
                Language.SQL,
                Parser.statement("select a in (".repeat(depth) + "select 1" + ")".repeat(depth), null)
                        .language());
        assertEquals(
                Language.PPL,
                Parser.statement("source=a | where a > [".repeat(depth) + "source=b" + "]".repeat(depth), null)
                        .language());
    }

    @Test
    void inputPastALimitIsRefused() {
        for (String level : List.of("(", "f(", "(select ", "case when a then ", "interval 1 + ", "{fn ")) {
            assertTrue(error("select " + level.repeat(20_000)).contains("200 levels"), level);
        }
        for (String chain : List.of(
                "select 1" + " + 1".repeat(2_000),
                "select " + "not ".repeat(2_000) + "a",
                "source=a" + "|head".repeat(2_000),
                "select 1 from a" + " join b".repeat(2_000))) {
            assertTrue(error(chain).contains("more than 1000"));
        }
        assertTrue(error("select '" + "x".repeat(Parser.MAX_LENGTH) + "'").contains("longer than"));
    }

    @Test
    void optionsAreCheckedWhenRead() {
        Pipeline pipeline = (Pipeline) Parser.statement("makeresults Count=5 format=CSV keep=maybe", null)
                .query();
        Options options = ((SourceCommand.MakeResults) pipeline.commands().get(0)).options();
        assertEquals(5, options.integer("count", 1, 0, 10));
        assertEquals("csv", options.choice("format", "json", "csv", "json"));
        assertEquals("none", options.text("data", "none"));
        assertEquals(
                "count must be a whole number from 0 to 4",
                assertThrows(SyntaxException.class, () -> options.integer("count", 1, 0, 4))
                        .getMessage());
        assertEquals(
                "use one of: true, false",
                assertThrows(SyntaxException.class, () -> options.flag("keep", false))
                        .hint());
        assertEquals(
                "did you mean 'keeps'?",
                assertThrows(SyntaxException.class, () -> options.allow("makeresults", "count", "format", "keeps"))
                        .hint());
    }

    static String lastCommand(String text) {
        List<Command> commands = ((Pipeline) Parser.statement(text, null).query()).commands();
        return Shapes.of(commands.get(commands.size() - 1));
    }

    static String query(String text) {
        return Shapes.of(Parser.statement(text, Language.SQL).query());
    }

    static String error(String text) {
        SyntaxException error = assertThrows(SyntaxException.class, () -> Parser.statement(text, null));
        return "[" + error.span().textIn(text) + "] " + error.getMessage()
                + (error.hint() == null ? "" : " / " + error.hint());
    }

    private static Stream<DynamicTest> check(String resource, UnaryOperator<String> outcome) {
        return Examples.in(resource).stream()
                .map(example -> DynamicTest.dynamicTest(
                        example.text(), () -> assertEquals(example.expected(), outcome.apply(example.text()))));
    }
}
