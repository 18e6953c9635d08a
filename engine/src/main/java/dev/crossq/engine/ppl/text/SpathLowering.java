package dev.crossq.engine.ppl.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.crossq.ccs.Json;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Options;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.ppl.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class SpathLowering implements Lowering<TextCommand.Spath> {
    private static final Type FLAT = new Type.Dictionary(Scalar.KEYWORD, Scalar.KEYWORD);

    @Override
    public Relation lower(TextCommand.Spath spath, Relation input, Analysis analysis) {
        Options options = CommandOptions.read(spath.options(), analysis, "spath", "input", "output", "path");
        Operands operands = new Operands(input.scope(), analysis);
        Expression.Name field = operands.fieldOrMessage(options, "input", spath.span());
        Expr json = operands.text(field);
        Word path = options.get("path");
        if (path == null) {
            return input.setExtracted(Map.of(
                    options.text("output", operands.target(field)),
                    Routine.java("spath", in -> flatten(in.string(0))).call(FLAT, json)));
        }
        String wanted = path.text();
        return input.setExtracted(Map.of(
                options.text("output", wanted),
                analysis.expressions(input.scope()).call("json_extract", json, Exprs.literal(wanted))));
    }

    /** Each value by its path, as text. Broken JSON gives what comes before the break, and a bare value null. */
    private static @Nullable Map<String, String> flatten(String json) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        try (JsonParser parser = Json.FACTORY.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    if (parser.getParsingContext().inRoot()) {
                        return null;
                    }
                    values.computeIfAbsent(path(parser.getParsingContext()), path -> new ArrayList<>())
                            .add(parser.getText());
                }
            }
        } catch (IOException broken) {
            return joined(values);
        }
        return json.isBlank() ? null : joined(values);
    }

    private static String path(JsonStreamContext context) {
        if (context.inRoot()) {
            return "";
        }
        String parent = path(context.getParent());
        return context.inArray() ? parent + "{}" : (parent.isEmpty() ? "" : parent + ".") + context.getCurrentName();
    }

    private static Map<String, String> joined(Map<String, List<String>> values) {
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((path, found) -> texts.put(path, found.size() == 1 ? found.get(0) : found.toString()));
        return texts;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "spath",
                        "spath [input=FIELD] [output=NAME] [[path=]PATH]",
                        "Takes the value at a path, such as items{0}.id, out of JSON text. With no path it gives an object that holds every value as text, by its path.",
                        "makeresults | eval body = '{\"user\": {\"id\": 7}}' | spath input=body output=id user.id | fields id"));
    }
}
