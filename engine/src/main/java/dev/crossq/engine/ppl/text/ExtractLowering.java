package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.plan.Assignment;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Plan;
import dev.crossq.engine.plan.Plans;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.TextCommand;
import dev.crossq.grammar.ppl.Word;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

public final class ExtractLowering implements Lowering<TextCommand.Extract> {
    private static final int MOST_KEYS = 1000;
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,17})");
    private static final Pattern DECIMAL = Pattern.compile("(?=.{1,19}$)-?(0|[1-9]\\d*)\\.\\d+");

    /** A value has a mark before it, which tells an empty one from none. */
    private static final Routine UNMARKED = Routine.sql("unmarked", "substr(nullif({0}, ''), 2)");

    @Override
    public Relation lower(TextCommand.Extract extract, Relation input, Analysis analysis) {
        Word named = CommandOptions.read(extract.options(), analysis, "extract", "field")
                .get("field");
        if (named == null && Fields.analyzer(input, analysis).find("message") == null) {
            throw QueryException.notFound(
                    null, "extract needs a text, and there is no message", "name the field with field=");
        }
        Expression.Name field =
                named == null ? new Expression.Name(extract.span(), List.of("message")) : named.asField();
        Relation rows = Plans.isRepeatable(input.plan()) ? input : analysis.materialize(input);
        Expr text = new Operands(rows.scope(), analysis).text(field);
        Map<String, Scalar> keys = keys(
                rows, text, extract.keys().stream().map(Expression.Name::path).toList(), analysis);
        Routine values = Routine.java("values of " + keys.keySet(), in -> {
            Map<String, String> pairs = KeyValues.in(in.string(0));
            return PackedTexts.pack(keys.keySet(), key -> pairs.containsKey(key) ? "=" + pairs.get(key) : "");
        });
        Assignment packed = Assignment.of("pairs", values.call(Scalar.KEYWORD, text));
        ExpressionAnalyzer analyzer = Fields.analyzer(rows, analysis);
        Typing typing = analysis.typing();
        Map<String, Expr> fields = new LinkedHashMap<>();
        int position = 0;
        for (Map.Entry<String, Scalar> key : keys.entrySet()) {
            Expr written = UNMARKED.call(
                    Scalar.KEYWORD, PackedTexts.unpack(packed.column().ref(), position++));
            Expr known = analyzer.find(key.getKey());
            Type type = known != null && known.type().isString() ? Scalar.KEYWORD : key.getValue();
            Expr value = type == Scalar.NULL ? Exprs.nullOf(type) : typing.cast(written, type, Expr.OnFailure.WARN);
            if (known == null || known.type() == Scalar.NULL) {
                fields.put(key.getKey(), value);
            } else if (known.type().isString() || (known.type().isNumeric() && type.isNumeric())) {
                fields.put(key.getKey(), typing.firstOf(known, value));
            } else if (type != Scalar.NULL) {
                analysis.activity()
                        .warn("extract leaves '" + key.getKey() + "' as it is, since it is a field of another type");
            }
        }
        return rows.with(Plan.Project.adding(rows.plan(), List.of(packed))).setExtracted(fields);
    }

    /** The keys in the texts, or just the named ones, each with the narrowest type that holds all its values. */
    private static Map<String, Scalar> keys(Relation rows, Expr text, List<String> named, Analysis analysis) {
        Map<String, Scalar> keys = new LinkedHashMap<>();
        named.forEach(key -> keys.put(key, Scalar.NULL));
        analysis.rowsThatNameColumns(rows.select(List.of("text"), List.of(text)))
                .forEach(row -> {
                    for (Object one : row[0] instanceof List<?> several ? several : Arrays.asList(row)) {
                        if (one != null) {
                            KeyValues.in(one.toString()).forEach((key, value) -> {
                                if (named.isEmpty() || keys.containsKey(key)) {
                                    keys.put(key, widened(keys.getOrDefault(key, Scalar.NULL), value));
                                }
                            });
                        }
                    }
                    if (keys.size() > MOST_KEYS) {
                        throw QueryException.invalid(
                                null,
                                "extract found more than " + MOST_KEYS + " keys",
                                "filter the rows first, or name the keys");
                    }
                });
        return keys;
    }

    private static Scalar widened(Scalar known, String value) {
        if (known == Scalar.KEYWORD) {
            return known;
        } else if (WHOLE.matcher(value).matches()) {
            return known == Scalar.NULL ? Scalar.LONG : known;
        }
        return DECIMAL.matcher(value).matches() ? Scalar.DOUBLE : Scalar.KEYWORD;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "extract",
                        "extract [field=FIELD] [KEY, ...]",
                        "Makes a field of each key=value pair in message, or in FIELD. Given keys, it makes just those, even if no row has them. A key whose values are all numbers is a number. A field that is there already keeps its values, and only its nulls are filled.",
                        "makeresults | eval message = 'job=mail took=340 note=\"gave up\"' | extract | fields job, took, note"));
    }
}
