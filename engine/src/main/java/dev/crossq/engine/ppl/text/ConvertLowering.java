package dev.crossq.engine.ppl.text;

import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.Relation;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.WallClock;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Routine;
import dev.crossq.engine.ppl.CommandHelp;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Lowering;
import dev.crossq.engine.ppl.Operands;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.Aliased;
import dev.crossq.grammar.ppl.FieldCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public final class ConvertLowering implements Lowering<FieldCommand.Convert> {
    private static final List<String> FUNCTIONS =
            List.of("auto", "ctime", "dur2sec", "memk", "mktime", "mstime", "none", "num", "rmcomma", "rmunit");
    private static final Pattern SPECIFIER = Pattern.compile("%(?:[369]?[NQ]|.?)");
    private static final String READABLE = "aAbBdfgHIjmMnpSyYzZ%";

    @Override
    public Relation lower(FieldCommand.Convert convert, Relation input, Analysis analysis) {
        String format = CommandOptions.read(convert.options(), analysis, "convert", "timeformat")
                .text("timeformat", "%m/%d/%Y %H:%M:%S")
                .strip();
        Operands operands = new Operands(input.scope(), analysis);
        if (format.isEmpty()) {
            throw QueryException.invalid("timeformat must not be empty");
        }
        Map<String, Expr> fields = new LinkedHashMap<>();
        for (Aliased conversion : convert.conversions()) {
            if (!(conversion.expression() instanceof Expression.Call call
                    && call.arguments().size() == 1
                    && call.arguments().get(0) instanceof Expression.Name field)) {
                throw QueryException.invalid(
                        conversion.span(),
                        "a conversion is a function of one field",
                        "write, for instance, num(price)");
            }
            String name = Objects.requireNonNullElse(conversion.alias(), operands.target(field));
            Expr value = Analysis.at(
                    call.span(),
                    () -> convert(call.name().toLowerCase(Locale.ROOT), operands.field(field), format, operands));
            if (fields.put(name, value) != null) {
                throw QueryException.invalid(
                        conversion.span(), "'" + name + "' is converted more than once", "name each result with AS");
            }
        }
        return input.set(fields);
    }

    private static Expr convert(String function, Expr field, String format, Operands operands) {
        Typing typing = operands.analysis().typing();
        Expr value = Typing.spread(field);
        return switch (function) {
            case "none" -> field;
            case "auto" -> number(function, Quantities::auto, value, typing);
            case "num" -> number(function, Quantities::number, value, typing);
            case "memk" -> number(function, Quantities::kilobytes, value, typing);
            case "rmcomma" -> number(function, Quantities::withoutCommas, value, typing);
            case "rmunit" -> number(function, Quantities::leading, value, typing);
            case "dur2sec" -> number(function, Quantities::durationSeconds, value, typing);
            case "mstime" -> number(function, Quantities::minuteSeconds, value, typing);
            case "mktime" -> epochSeconds(value, format, typing);
            case "ctime" ->
                operands.analysis()
                        .expressions(operands.scope())
                        .call(
                                "strftime",
                                value.type().isTemporal()
                                        ? typing.coerce(value, Scalar.TIMESTAMP)
                                        : typing.cast(value, Scalar.DOUBLE, Expr.OnFailure.NULL),
                                Exprs.literal(format));
            default ->
                throw QueryException.invalid(
                        null, "unknown conversion '" + function + "'", "use one of: " + String.join(", ", FUNCTIONS));
        };
    }

    private static Expr number(String name, Function<String, @Nullable Double> reader, Expr value, Typing typing) {
        return value.type().isNumeric()
                ? typing.coerce(value, Scalar.DOUBLE)
                : Routine.java(
                                "convert_" + name,
                                in -> reader.apply(in.string(0).strip()),
                                Routine.Trait.EACH_ELEMENT)
                        .call(Scalar.DOUBLE, typing.coerce(value, Scalar.KEYWORD));
    }

    /** Text that does not fit the format may be a number of seconds already. */
    private static Expr epochSeconds(Expr value, String format, Typing typing) {
        Routine seconds = Routine.sql("epoch_seconds", "epoch({0})");
        if (value.type().isNumeric()) {
            return typing.coerce(value, Scalar.DOUBLE);
        } else if (value.type().isTemporal()) {
            return seconds.call(Scalar.DOUBLE, typing.coerce(value, Scalar.TIMESTAMP));
        }
        Expr text = typing.coerce(value, Scalar.KEYWORD);
        Expr time = Routine.sql("read_time", "try_strptime({0}, {1})")
                .call(Scalar.TIMESTAMP, text, Exprs.literal(readable(format)));
        boolean zoned = format.toLowerCase(Locale.ROOT).contains("%z");
        return Exprs.coalesce(
                seconds.call(Scalar.DOUBLE, zoned ? time : WallClock.leave(time, typing.zone())),
                typing.cast(text, Scalar.DOUBLE, Expr.OnFailure.NULL));
    }

    /** The format as DuckDB spells it. */
    private static String readable(String format) {
        return SPECIFIER.matcher(format).replaceAll(found -> switch (found.group()) {
            case "%F" -> "%Y-%m-%d";
            case "%T", "%X" -> "%H:%M:%S";
            case "%x" -> "%m/%d/%Y";
            case "%e" -> "%d";
            case "%k" -> "%H";
            case "%Q", "%3Q", "%3N" -> "%g";
            case "%6Q", "%6N" -> "%f";
            case "%N", "%9Q", "%9N" -> "%n";
            default -> {
                if (found.group().length() != 2
                        || READABLE.indexOf(found.group().charAt(1)) < 0) {
                    throw QueryException.invalid("mktime cannot read '" + found.group() + "' in timeformat");
                }
                yield found.group();
            }
        });
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                new CommandHelp(
                        "convert",
                        "convert [timeformat=FORMAT] FUNCTION(FIELD) [as NAME], ...",
                        "Reads numbers from text, or gives null: num and rmcomma (1,234), rmunit (2 sec), memk (3m, in kilobytes), auto (any of these), dur2sec (HH:MM:SS), mstime (MM:SS.SSS) and mktime (a time, as epoch seconds). ctime is the reverse of mktime, and none changes nothing.",
                        "makeresults | eval size = '3m', took = '00:01:30' | convert memk(size), dur2sec(took) | fields size, took"));
    }
}
