package dev.crossq.grammar.builder;

import static dev.crossq.grammar.builder.Syntax.alias;
import static dev.crossq.grammar.builder.Syntax.map;
import static dev.crossq.grammar.builder.Syntax.span;
import static dev.crossq.grammar.builder.Syntax.text;
import static dev.crossq.grammar.builder.Syntax.unexpected;

import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.generated.QueryParser.AggregateContext;
import dev.crossq.grammar.generated.QueryParser.GroupByContext;
import dev.crossq.grammar.generated.QueryParser.LabelledContext;
import dev.crossq.grammar.generated.QueryParserBaseVisitor;
import dev.crossq.grammar.ppl.Aliased;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the aggregates and group keys of commands, with their aliases. */
final class AliasedBuilder extends QueryParserBaseVisitor<Aliased> {
    private final ExpressionBuilder expressions;

    AliasedBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    Aliased build(LabelledContext rule) {
        return new Aliased(
                rule.LABEL() == null && rule.alias() == null ? span(rule) : span(rule.computed),
                expressions.build(rule.computed),
                rule.LABEL() != null ? text(rule.start) : alias(rule.alias()),
                expressions.optional(rule.filter));
    }

    Aliased build(AggregateContext rule) {
        Expression expression = expressions.reference(rule.name(), rule.call());
        return new Aliased(expression.span(), expression, alias(rule.alias()));
    }

    List<Aliased> keys(@Nullable GroupByContext rule) {
        if (rule == null) {
            return List.of();
        }
        // A key with no comma before it can only be a name or a call.
        return map(rule.getRuleContexts(ParserRuleContext.class), key -> key.accept(this));
    }

    @Override
    public Aliased visitLabelled(LabelledContext key) {
        if (key.WHERE() != null) {
            throw unexpected(key.WHERE().getSymbol(), "a WHERE follows its aggregate, before BY");
        }
        return build(key);
    }

    @Override
    public Aliased visitAggregate(AggregateContext key) {
        return build(key);
    }

    /** Reads a bare {@code count} or {@code c} as a call. */
    static Aliased asAggregate(Aliased written) {
        if (written.expression() instanceof Expression.Name name
                && (name.path().equalsIgnoreCase("count") || name.path().equalsIgnoreCase("c"))) {
            return new Aliased(
                    written.span(),
                    new Expression.Call(name.span(), name.path(), List.of()),
                    written.alias(),
                    written.filter());
        }
        return written;
    }
}
