package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.regex.JavaRegex;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.engine.type.Types;
import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Suggestions;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.ppl.Word;
import io.krakens.grok.api.Grok;
import io.krakens.grok.api.GrokCompiler;
import io.krakens.grok.api.GrokUtils;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

public final class GrokLowering implements Lowering<TextCommand.Grok> {
    /** The name that the standard patterns give to what is not to become a field. */
    private static final String UNWANTED = "UNWANTED";

    @Override
    public Relation lower(TextCommand.Grok command, Relation input, Analysis analysis) {
        Operands operands = new Operands(input.scope(), analysis);
        Grok grok = Analysis.at(
                command.pattern().span(), () -> compile(JavaRegex.withJavaNames(operands.constant(command.pattern()))));
        Map<String, List<String>> groupsByField = groupsByField(grok);
        // One match serves all the fields.
        Routine.Java search = in -> JavaRegex.<@Nullable String>match(
                grok.getNamedRegex(),
                in.string(0),
                match -> match.find()
                        ? PackedTexts.pack(groupsByField.values(), groups -> capture(match, groups))
                        : null);
        Assignment captured = Assignment.of(
                "grok",
                Routine.java("grok", search)
                        .call(
                                Scalar.KEYWORD,
                                operands.text(command.text()),
                                Exprs.literal(grok.getOriginalGrokPattern())));
        Map<String, Expr> fields = new LinkedHashMap<>();
        int position = 0;
        for (String field : groupsByField.keySet()) {
            Expr found = PackedTexts.unpack(captured.column().ref(), position++);
            Expr text = analysis.dialect().has(Dialect.Trait.NULL_WITHOUT_MATCH)
                    ? analysis.expressions(input.scope()).call("nullif", found, Exprs.literal(""))
                    : Exprs.coalesce(found, Exprs.literal(""));
            String[] nameAndType = field.split("[:;]", 2);
            fields.put(
                    JavaRegex.writtenName(nameAndType[0]),
                    nameAndType.length == 1
                            ? text
                            : analysis.typing()
                                    .cast(text, type(nameAndType[1], command.pattern()), Expr.OnFailure.NULL));
        }
        return input.with(Plan.Project.adding(input.plan(), List.of(captured))).setExtracted(fields);
    }

    /** Each field, written with its type if it has one, and the groups of the regular expression that may hold it. */
    private static Map<String, List<String>> groupsByField(Grok grok) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        for (String group : JavaRegex.groupNames(grok.getNamedRegex())) {
            groups.computeIfAbsent(
                            grok.getNamedRegexCollection().getOrDefault(group, group), field -> new ArrayList<>())
                    .add(group);
        }
        groups.remove(UNWANTED);
        return groups;
    }

    private static Grok compile(String pattern) {
        if (pattern.isBlank()) {
            throw QueryException.invalid("the grok pattern is empty");
        }
        GrokCompiler compiler = GrokCompiler.newInstance();
        compiler.registerDefaultPatterns();
        Set<String> known = new HashSet<>(compiler.getPatternDefinitions().keySet());
        for (Matcher used = GrokUtils.GROK_PATTERN.matcher(pattern); used.find(); ) {
            String name = used.group("pattern");
            if (used.group("definition") != null) {
                known.add(name);
            } else if (!known.contains(name)) {
                throw QueryException.invalid(
                        null, "unknown grok pattern '" + name + "'", Suggestions.didYouMean(name, known));
            }
        }
        try {
            return compiler.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw QueryException.invalid("bad grok pattern: " + e.getDescription());
        } catch (IllegalArgumentException e) {
            throw QueryException.invalid("bad grok pattern: " + e.getMessage());
        }
    }

    private static Type type(String name, Word pattern) {
        Type type = Types.named(name);
        if (type == null) {
            throw QueryException.invalid(
                    pattern.span(), "unknown type '" + name + "'", "write, for instance, %{INT:count:long}");
        }
        return type;
    }

    /** The first of the groups that matched, without quotes around it. */
    private static String capture(Matcher match, List<String> groups) {
        for (String group : groups) {
            String text = match.group(group);
            if (text != null) {
                boolean quoted = text.length() > 1
                        && (text.startsWith("\"") || text.startsWith("'"))
                        && text.indexOf(text.charAt(0), 1) == text.length() - 1;
                return quoted ? text.substring(1, text.length() - 1) : text;
            }
        }
        return "";
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(new CommandHelp(
                "grok",
                "grok (FIELD | CALL) PATTERN",
                "Searches a field with a grok pattern, and makes a field of each %{PATTERN:name} or %{PATTERN:name:type}. Without a match they are empty, or in ES|QL null.",
                "source=logs | grok message '%{WORD:first} %{GREEDYDATA:rest}' | fields first, rest | head 5"));
    }
}
