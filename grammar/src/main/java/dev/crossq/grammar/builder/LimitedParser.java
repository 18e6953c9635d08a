package dev.crossq.grammar.builder;

import dev.crossq.grammar.Parser;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.generated.QueryParser;
import dev.crossq.grammar.token.Tokens;
import java.util.List;
import org.antlr.v4.runtime.ANTLRErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;

/** The parser, refusing text that nests or chains too deeply for the code that walks its tree. */
final class LimitedParser extends QueryParser {
    /** More rules than one level of nesting ever takes. */
    private static final int RULES_PER_LEVEL = 20;

    /** For each open rule, the longest chain of steps within its finished children. */
    private final int[] steps = new int[Parser.MAX_NESTING * RULES_PER_LEVEL];

    private int openRules;
    private int nesting;

    LimitedParser(List<CommonToken> tokens, PredictionMode mode, ANTLRErrorStrategy errors) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
        removeErrorListeners();
        setErrorHandler(errors);
        getInterpreter().setPredictionMode(mode);
    }

    @Override
    public Token consume() {
        Token token = super.consume();
        switch (token.getType()) {
            case OPEN, QUERY_OPEN, OPEN_SQUARE, SUBSEARCH_OPEN, OPEN_CURLY, CASE -> nesting++;
            case CLOSE, CLOSE_SQUARE, CLOSE_CURLY, END -> nesting--;
            default -> {}
        }
        if (nesting > Parser.MAX_NESTING) {
            throw tooDeep(token);
        }
        return token;
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
        if (openRules + 1 == steps.length) {
            throw tooDeep(getCurrentToken());
        }
        super.enterRule(rule, state, ruleIndex);
        steps[++openRules] = 0;
    }

    @Override
    public void exitRule() {
        ParserRuleContext rule = getContext();
        super.exitRule();
        int chain = steps[openRules--] + stepsOf(rule);
        if (chain > Parser.MAX_STEPS) {
            throw new SyntaxException(
                    Tokens.span(rule.start),
                    "more than " + Parser.MAX_STEPS + " commands, joins or operators build on one another here",
                    "split the statement; AND, OR and IN lists may be of any length");
        }
        steps[openRules] = Math.max(steps[openRules], chain);
    }

    /** How deep a tree the rule's repetitions make. */
    private static int stepsOf(ParserRuleContext rule) {
        return switch (rule.getRuleIndex()) {
            case RULE_predicate, RULE_unary, RULE_searchNot, RULE_joinedTables -> rule.getChildCount() - 1;
            case RULE_exclusive, RULE_value, RULE_sum, RULE_product, RULE_pipeline, RULE_query, RULE_intersection ->
                rule.getChildCount() / 2;
            case RULE_select -> ((SelectContext) rule).joinedTables().size();
            default -> 0;
        };
    }

    private static SyntaxException tooDeep(Token token) {
        return new SyntaxException(
                Tokens.span(token), "this is nested more than " + Parser.MAX_NESTING + " levels deep", null);
    }
}
