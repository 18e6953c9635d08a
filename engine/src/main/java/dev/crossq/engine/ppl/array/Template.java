package dev.crossq.engine.ppl.array;

import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Members;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.Word;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the placeholders in the body of {@code foreach} mean in one round. Their names ignore case. */
final class Template {
    private static final Pattern PLACEHOLDER = Pattern.compile("<<\\w+>>");

    private final Options options;
    private final Analysis analysis;
    private final Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Function<Scope, Expr>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Template(Options options, Analysis analysis) {
        this.options = options;
        this.analysis = analysis;
    }

    void bindValue(String placeholder, String option, Expr value) {
        spellings(placeholder, option).forEach(spelling -> values.put(spelling, scope -> value));
    }

    void bindText(String placeholder, String option, String text) {
        bindValue(placeholder, option, Exprs.literal(text));
        spellings(placeholder, option).forEach(spelling -> texts.put(spelling, text));
    }

    /** Inside a name or a string the placeholder is the field's name, and by itself the field. */
    void bindField(String placeholder, String option, String name) {
        for (String spelling : spellings(placeholder, option)) {
            texts.put(spelling, name);
            values.put(spelling, scope -> analysis.expressions(scope).field(name, null));
        }
    }

    /** An option gives the placeholder another name, which also works bare. */
    private List<String> spellings(String placeholder, String option) {
        Word renamed = options.get(option);
        return renamed == null
                ? List.of("<<" + placeholder + ">>")
                : List.of("<<" + placeholder + ">>", "<<" + renamed.text() + ">>", renamed.text());
    }

    String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(texts.getOrDefault(found.group(), found.group())));
    }

    /** Analyzes an expression of the body, in which {@code assigned} stands in for the fields of those names. */
    Expr analyze(Expression expression, Scope scope, Map<String, Expr> assigned) {
        return analysis.expressions(scope)
                .withOverrides(part -> meaning(part, scope, assigned))
                .analyze(expression);
    }

    private @Nullable Expr meaning(Expression part, Scope scope, Map<String, Expr> assigned) {
        if (part instanceof Expression.Literal literal && literal.value() instanceof String text) {
            return values.containsKey(text) && !texts.containsKey(text) && text.startsWith("<<")
                    ? analysis.typing().coerce(values.get(text).apply(scope), Scalar.KEYWORD)
                    : Exprs.literal(fill(text));
        }
        return part instanceof Expression.Name name ? meaningOfName(name, scope, assigned) : null;
    }

    private @Nullable Expr meaningOfName(Expression.Name name, Scope scope, Map<String, Expr> assigned) {
        if (values.containsKey(name.path())) {
            return values.get(name.path()).apply(scope);
        }
        String filled = fill(name.path());
        int dot = filled.indexOf('.');
        Function<Scope, Expr> object = dot < 0 ? null : values.get(filled.substring(0, dot));
        if (object != null) {
            return Members.at(
                    object.apply(scope),
                    filled.substring(dot + 1),
                    analysis.typing().conversions());
        }
        return filled.equals(name.path())
                ? assigned.get(filled)
                : analysis.expressions(scope).field(filled, name.span());
    }
}
