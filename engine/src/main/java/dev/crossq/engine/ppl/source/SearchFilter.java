package dev.crossq.engine.ppl.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.analysis.Analysis;
import dev.crossq.engine.analysis.ExpressionAnalyzer;
import dev.crossq.engine.analysis.Scope;
import dev.crossq.engine.function.Typing;
import dev.crossq.engine.function.time.RelativeTime;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Comparison;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.ppl.CommandOptions;
import dev.crossq.engine.ppl.Fields;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ppl.SearchExpression;
import dev.crossq.grammar.ppl.Word;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Lowers the search command's filter. Only analysed text needs a cluster; the rest are ordinary comparisons. */
final class SearchFilter {
    private final Scope scope;
    private final Analysis analysis;
    private final ExpressionAnalyzer analyzer;

    SearchFilter(Scope scope, Analysis analysis) {
        this.scope = scope;
        this.analysis = analysis;
        this.analyzer = analysis.expressions(scope);
    }

    /** Negation is carried down to the single tests, since it is true where they meet a null. */
    Expr lower(SearchExpression search, boolean negated) {
        return Analysis.at(search.span(), () -> {
            if (search instanceof SearchExpression.Not not) {
                return lower(not.operand(), !negated);
            } else if (search instanceof SearchExpression.And and) {
                return combine(and.operands(), !negated, negated);
            } else if (search instanceof SearchExpression.Or or) {
                return combine(or.operands(), negated, negated);
            } else if (search instanceof SearchExpression.Term term) {
                Expr matches = term(term.text());
                return negated ? Exprs.not(matches) : matches;
            } else if (search instanceof SearchExpression.Condition plain) {
                Expr condition = analyzer.condition(plain.expression());
                return negated ? Exprs.not(Exprs.coalesce(condition, Exprs.FALSE)) : condition;
            }
            Test test = test(search);
            return negated ? Exprs.or(new Expr.IsNull(test.field()), Exprs.not(test.condition())) : test.condition();
        });
    }

    private Expr combine(List<SearchExpression> operands, boolean all, boolean negated) {
        List<Expr> terms =
                operands.stream().map(operand -> lower(operand, negated)).toList();
        return all ? Exprs.and(terms) : Exprs.or(terms);
    }

    private record Test(Expr field, Expr condition) {}

    private Test test(SearchExpression search) {
        if (search instanceof SearchExpression.In in) {
            Expr field = analyzer.field(in.field().path(), in.field().span());
            return new Test(
                    field,
                    Exprs.or(in.values().stream()
                            .map(value -> compare(field, Comparison.EQUAL, value(value)))
                            .toList()));
        } else if (search instanceof SearchExpression.TimeBound bound) {
            Expr field = analyzer.field(Fields.TIMESTAMP, bound.span());
            String text = value(bound.time()).text();
            Instant time = RelativeTime.parse(text, analysis.typing().conversions());
            return new Test(
                    field,
                    compareTime(
                            field,
                            bound.earliest() ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL,
                            time,
                            text));
        }
        SearchExpression.Comparison comparison = (SearchExpression.Comparison) search;
        Expr field =
                analyzer.field(comparison.field().path(), comparison.field().span());
        SearchValue value = value(comparison.value());
        return new Test(
                field,
                comparison.operator() == Operator.NOT_EQUAL
                        ? Exprs.and(Exprs.notNull(field), Exprs.not(compare(field, Comparison.EQUAL, value)))
                        : compare(
                                field, Comparison.valueOf(comparison.operator().name()), value));
    }

    private SearchValue value(Word word) {
        return word.kind() == Word.Kind.PARAMETER
                ? SearchValue.plain(CommandOptions.bound(word, analysis).text())
                : new SearchValue(word.text());
    }

    private Expr term(Word word) {
        SearchValue value = value(word);
        if (value.pattern().equals("*")) {
            return Exprs.TRUE;
        }
        Table table = scope.sources().stream()
                .map(Scope.Source::table)
                .filter(Table::isSearchable)
                .findFirst()
                .orElseThrow(() -> QueryException.invalid(
                        null,
                        "only an index can be searched for '" + value.text() + "'",
                        "name a field, as in message=\"*" + value.text() + "*\""));
        return matches(table, queryString(value));
    }

    private Expr compare(Expr field, Comparison comparison, SearchValue value) {
        boolean equality = comparison == Comparison.EQUAL;
        if (equality && value.pattern().equals("*")) {
            return Exprs.notNull(field);
        }
        Column.Origin origin = field instanceof Expr.Ref ref ? ref.column().origin() : null;
        boolean needsCluster = field.type() == Scalar.TEXT || (field.type().isTimestamp() && isDateMath(value.text()));
        if (needsCluster
                && origin != null
                && origin.table().isSearchable()
                && origin.attribute() instanceof Attribute.Field indexed) {
            return matches(origin.table(), fieldQuery(indexed.path(), field.type(), comparison, value));
        } else if (equality && value.isWild()) {
            return analysis.comparisons().like(field, Exprs.literal(value.likePattern()), '\\', false);
        } else if (equality && field.type() == Scalar.IP && value.text().contains("/")) {
            return analyzer.call("cidrmatch", field, Exprs.literal(value.text()));
        }
        if (field.type().isTimestamp()
                && analysis.typing().conversions().convert(value.text(), Scalar.TIMESTAMP_NANOS)
                        instanceof Instant time) {
            return compareTime(field, comparison, time, value.text());
        }
        boolean numeric = field.type().isNumeric() || (field.type() instanceof Type.Document && !equality);
        BigDecimal number = numeric ? Conversions.decimal(value.text().replaceFirst("[dDfF]$", "")) : null;
        return analysis.comparisons()
                .compare(comparison, field, number == null ? Exprs.literal(value.text()) : Typing.number(number));
    }

    private static boolean isDateMath(String text) {
        return text.startsWith("now") || text.contains("||");
    }

    /** As on a cluster, a date with no time stands for the whole day, and a time with no fraction for the whole second. */
    private Expr compareTime(Expr field, Comparison comparison, Instant start, String written) {
        boolean day = written.matches("\\d{4}-\\d\\d-\\d\\d");
        if (!day && !written.matches(".*:\\d\\d:\\d\\d(?![.,:\\d]).*")) {
            return compare(field, comparison, start);
        }
        Instant end = start.atZone(analysis.typing().zone())
                .plus(1, day ? ChronoUnit.DAYS : ChronoUnit.SECONDS)
                .toInstant();
        return switch (comparison) {
            case LESS, GREATER_OR_EQUAL -> compare(field, comparison, start);
            case GREATER -> compare(field, Comparison.GREATER_OR_EQUAL, end);
            case LESS_OR_EQUAL -> compare(field, Comparison.LESS, end);
            default ->
                Exprs.and(compare(field, Comparison.GREATER_OR_EQUAL, start), compare(field, Comparison.LESS, end));
        };
    }

    private Expr compare(Expr field, Comparison comparison, Instant time) {
        return analysis.comparisons()
                .compare(
                        comparison,
                        field,
                        new Expr.Literal(
                                time,
                                time.equals(time.truncatedTo(ChronoUnit.MICROS))
                                        ? Scalar.TIMESTAMP
                                        : Scalar.TIMESTAMP_NANOS));
    }

    private JsonNode fieldQuery(String path, Type type, Comparison comparison, SearchValue value) {
        if (comparison == Comparison.EQUAL && !type.isTimestamp()) {
            ObjectNode query = queryString(value);
            query.withObjectProperty("query_string").putArray("fields").add(path);
            return query;
        }
        ObjectNode range = Json.object();
        List<String> bounds = switch (comparison) {
            case LESS -> List.of("lt");
            case LESS_OR_EQUAL -> List.of("lte");
            case GREATER -> List.of("gt");
            case GREATER_OR_EQUAL -> List.of("gte");
            default -> List.of("gte", "lte");
        };
        bounds.forEach(bound -> range.put(bound, value.text()));
        if (type.isTimestamp()) {
            range.put("time_zone", analysis.typing().zone().getId());
        }
        return Json.object("range", Json.object(path, range));
    }

    private static ObjectNode queryString(SearchValue value) {
        return Json.object("query_string", Json.object().put("query", value.queryString()));
    }

    private Expr matches(Table table, JsonNode query) {
        return analysis.column(table, new Attribute.Matches(query), "search(…)", Scalar.BOOLEAN)
                .ref();
    }
}
