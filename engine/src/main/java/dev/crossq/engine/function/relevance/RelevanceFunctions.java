package dev.crossq.engine.function.relevance;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.function.FunctionEntry;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ppl.QueryStringParser;
import dev.crossq.grammar.ppl.SearchExpression;
import dev.crossq.grammar.ppl.Word;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analysed search, scores and highlights. */
public final class RelevanceFunctions {
    private RelevanceFunctions() {}

    /** What shows that SPL's match, which takes a regular expression, was meant. */
    private static final Pattern REGEX_SYNTAX =
            Pattern.compile("^\\^|\\$$|\\\\[dswb.]|\\.[*+]|\\(\\?|\\[.+]|\\w\\|\\w");

    private static final String FUZZY = " fuzziness fuzzy_rewrite fuzzy_transpositions minimum_should_match";
    private static final String PHRASE = "analyzer boost slop zero_terms_query";
    private static final String TERMS = "analyzer boost max_expansions operator prefix_length" + FUZZY;
    private static final String MATCH = TERMS + " auto_generate_synonyms_phrase_query lenient zero_terms_query";
    private static final String SYNTAX =
            "analyze_wildcard analyzer auto_generate_synonyms_phrase_query boost default_operator fuzzy_max_expansions fuzzy_prefix_length lenient quote_field_suffix";
    private static final String LUCENE = SYNTAX + FUZZY
            + " allow_leading_wildcard default_field enable_position_increments escape max_determinized_states phrase_slop quote_analyzer rewrite tie_breaker time_zone type";

    public static List<FunctionEntry> entries() {
        return List.of(
                ofField(
                                "match",
                                MATCH,
                                "Whether a field has any of the words, or with operator='and' all of them.",
                                "matchquery",
                                "match_query")
                        .example(titlesWhere("match(title, 'machine war')"), "The Time Machine, The War of the Worlds"),
                ofField(
                                "match_phrase",
                                PHRASE,
                                "Whether a field has the words in this order.",
                                "matchphrase",
                                "matchphrasequery")
                        .example(titlesWhere("match_phrase(title, 'war worlds', slop=2)"), "The War of the Worlds"),
                ofField(
                                "match_phrase_prefix",
                                PHRASE + " max_expansions",
                                "As match_phrase, with the last word only begun.")
                        .example(titlesWhere("match_phrase_prefix(title, 'time mach')"), "The Time Machine"),
                ofField("match_bool_prefix", TERMS, "As match, with the last word only begun.")
                        .example(titlesWhere("match_bool_prefix(title, 'emma drac')"), "Emma, Dracula"),
                FunctionEntry.scalar("wildcard_query", "wildcardquery")
                        .summary(described(
                                "Whether an indexed term fits a pattern, in which * and % are any run of characters, and ? and _ are one.",
                                "boost case_insensitive rewrite"))
                        .example(titlesWhere("wildcard_query(author, 'St*')"), "Dracula")
                        .bind(
                                "field, pattern: const string, [option=value...] -> boolean",
                                call -> searchField(call, "wildcard", "boost case_insensitive rewrite")),
                ofFields(
                                "multi_match",
                                MATCH + " cutoff_frequency slop tie_breaker type",
                                "As match, over a list of fields, each with an optional weight.",
                                "multimatch",
                                "multimatchquery")
                        .example(titlesWhere("multi_match(['title' ^ 2, author], 'Stoker')"), "Dracula"),
                ofFields(
                                "query_string",
                                LUCENE,
                                "Whether a document matches a query in Lucene's syntax.",
                                "query",
                                "qstr")
                        .example(titlesWhere("query_string('author:Wells AND NOT title:war')"), "The Time Machine"),
                ofFields(
                                "simple_query_string",
                                SYNTAX + " flags fuzzy_transpositions minimum_should_match",
                                "As query_string, in a smaller syntax that never fails.")
                        .example(titlesWhere("simple_query_string([title], 'the + machine')"), "The Time Machine"),
                FunctionEntry.scalar("kql")
                        .summary(
                                "Whether a row matches a query in Kibana's KQL. It also searches files and computed fields.")
                        .example(titlesWhere("kql('author:Wells and not title:war')"), "The Time Machine")
                        .build(
                                "query: const string -> boolean",
                                (call, in) -> call.search(QueryStringParser.kql(call.text(0), call.span()))),
                FunctionEntry.scalar("dsl")
                        .summary("Whether a document matches a query written in the cluster's own JSON.")
                        .example(titlesWhere("dsl('{\"prefix\": {\"author\": \"Au\"}}')"), "Emma, Persuasion")
                        .bind("query: const string -> boolean", RelevanceFunctions::dsl),
                FunctionEntry.scalar("score", "score_query", "scorequery")
                        .summary(
                                "A relevance condition whose part in _score is multiplied by a boost. With no arguments, it is _score.")
                        .example(
                                "SELECT title FROM novels WHERE match(title, 'emma') OR score(match(title, 'war'), 10) ORDER BY _score DESC",
                                "The War of the Worlds, Emma")
                        .bind("search: boolean, [boost: const double] -> boolean", RelevanceFunctions::score),
                FunctionEntry.scalar("highlight")
                        .summary(described(
                                "The passages of a field that the search matched, with the matches marked.",
                                "fragment_size number_of_fragments post_tags pre_tags"))
                        .example(
                                "SELECT highlight(title) FROM novels WHERE match(title, 'time')",
                                "[\"The <em>Time</em> Machine\"]")
                        .bind("field, [option=value...] -> array<string>", RelevanceFunctions::highlight));
    }

    private static String titlesWhere(String condition) {
        return "source=novels | where " + condition + " | fields title";
    }

    private static String described(String summary, String options) {
        return summary + " Options: " + String.join(", ", new TreeSet<>(List.of(options.split(" ", -1)))) + ".";
    }

    private static FunctionEntry entry(String kind, String options, String summary, String... synonyms) {
        return FunctionEntry.scalar(
                        Stream.concat(Stream.of(kind), Stream.of(synonyms)).toArray(String[]::new))
                .summary(described(summary, options));
    }

    private static FunctionEntry ofField(String kind, String options, String summary, String... synonyms) {
        return entry(kind, options, summary, synonyms)
                .bind(
                        "field, words: const string, [option=value...] -> boolean",
                        call -> searchField(call, kind, options));
    }

    private static FunctionEntry ofFields(String kind, String options, String summary, String... synonyms) {
        return entry(kind, options, summary + " With no list, it searches the index's default fields.", synonyms)
                .bind(
                        "[fields], query: const string, [option=value...] -> boolean",
                        call -> searchFields(call, kind, options));
    }

    private static Expr searchField(CallSite call, String kind, String allowed) {
        if (SearchOptions.start(call) != 2) {
            throw call.error(
                    call.name() + " takes a field, what to search for, and then options", "see: help " + call.name());
        }
        Expr inFile = inFile(call, kind);
        if (inFile != null) {
            return inFile;
        } else if (kind.equals("match")
                && REGEX_SYNTAX.matcher(searched(call, 1)).find()) {
            call.warn("match looks for words; to match the regular expression '" + searched(call, 1)
                    + "', use regexp_match");
        }
        SearchField field = SearchField.at(call, 0);
        ObjectNode body = SearchOptions.read(call, allowed);
        if (kind.equals("wildcard")) {
            body.put("value", withLuceneWildcards(searched(call, 1)));
        } else {
            body.put("query", searched(call, 1));
        }
        return matches(call, field.table(), field.reach(Json.object(kind, Json.object(field.path(), body))));
    }

    /** A file has no analyzer, so its words are found as the search command finds them. Null for any other field. */
    private static @Nullable Expr inFile(CallSite call, String kind) {
        if (call.size() > 2
                || !(kind.equals("match") || kind.equals("match_phrase"))
                || !(call.syntax(0) instanceof Expression.Name name)) {
            return null;
        }
        Column.Origin origin = call.originOf(name.path());
        if (origin == null || origin.table().isSearchable()) {
            return null;
        }
        Word words = new Word(call.span(), searched(call, 1).replaceAll("[*?\\\\]", "\\\\$0"), Word.Kind.STRING);
        return call.search(new SearchExpression.Match(
                call.span(),
                name,
                words,
                kind.equals("match") ? SearchExpression.Style.WORDS : SearchExpression.Style.PHRASE));
    }

    private static Expr searchFields(CallSite call, String kind, String allowed) {
        if (kind.equals("query_string")
                && call.size() == 1
                && SearchOptions.start(call) == 1
                && !call.table().isSearchable()) {
            return call.search(QueryStringParser.lucene(call.text(0), call.span()));
        }
        int given = SearchOptions.start(call);
        ObjectNode body = SearchOptions.read(call, allowed + " fields query");
        if (given > 2 || (given > 0) == body.has("query")) {
            throw call.error(
                    call.name() + " takes a list of fields, what to search for, and then options",
                    "see: help " + call.name());
        }
        if (given > 0) {
            body.put("query", searched(call, given - 1));
        }
        if (kind.equals("query_string")
                && !body.has("time_zone")
                && !call.typing().zone().equals(ZoneOffset.UTC)) {
            body.put("time_zone", call.typing().zone().getId());
        }
        JsonNode named = body.remove("fields");
        List<String> weighted = given == 2
                ? listed(call)
                : named == null ? List.of() : List.of(named.asText().split(",", -1));
        List<SearchField> fields = new ArrayList<>();
        for (String item : weighted) {
            int weight = item.contains("^") ? item.lastIndexOf('^') : item.length();
            SearchField field = SearchField.named(
                    call,
                    item.substring(0, weight).strip(),
                    Objects.requireNonNull(call.syntax(0)).span());
            fields.add(field);
            body.withArrayProperty("fields")
                    .add(field.path() + item.substring(weight).strip());
        }
        JsonNode query = Json.object(kind, body);
        if (fields.isEmpty()) {
            return matches(call, call.table(), query);
        } else if (fields.stream().map(SearchField::table).distinct().count() > 1) {
            throw call.error("the fields of " + call.name() + " must come from one side of a join", null);
        }
        return Exprs.or(fields.stream()
                .map(field -> field.reach(query))
                .distinct()
                .map(form -> matches(call, fields.get(0).table(), form))
                .toList());
    }

    private static List<String> listed(CallSite call) {
        String single = SearchOptions.word(call.syntax(0));
        if (single != null) {
            return List.of(single);
        } else if (call.syntax(0) instanceof Expression.FieldList list) {
            return list.fields();
        }
        throw call.error("the first argument of " + call.name() + " must be a list of fields", "write [title, body]");
    }

    /** A bare word that is no field stands for itself. */
    private static String searched(CallSite call, int index) {
        return call.syntax(index) instanceof Expression.Name word && call.field(word.path()) == null
                ? word.path()
                : call.text(index);
    }

    private static String withLuceneWildcards(String pattern) {
        return Pattern.compile("\\\\.|[%_]").matcher(pattern).replaceAll(found -> switch (found.group()) {
            case "%" -> "*";
            case "_" -> "?";
            default -> "$0";
        });
    }

    private static Expr dsl(CallSite call) {
        call.expectArguments(1, 1);
        JsonNode query;
        try {
            query = Json.parse(call.text(0));
        } catch (IOException e) {
            throw call.error(
                    "the argument of dsl is not JSON"
                            + (e instanceof JsonProcessingException cause ? ": " + cause.getOriginalMessage() : ""),
                    null);
        }
        if (!query.isObject() || query.size() != 1) {
            throw call.error(
                    "dsl takes an object with one query in it", "write dsl('{\"term\": {\"level\": \"ERROR\"}}')");
        }
        return matches(call, call.table(), query.has("query") ? query.get("query") : query);
    }

    private static Expr score(CallSite call) {
        if (call.size() == 0) {
            return call.analyze(new Expression.Name(call.span(), List.of("_score")));
        }
        call.expectArguments(1, 2);
        Object boost = call.size() == 1
                ? (Object) 1.0
                : call.constant(call.typing().coerce(call.argument(1), Scalar.DOUBLE), "a boost")
                        .value();
        if (!(boost instanceof Double factor) || factor < 0) {
            throw call.error("a boost must be a number that is not negative", null);
        }
        return boosted(call, call.argument(0), factor);
    }

    private static Expr boosted(CallSite call, Expr search, double factor) {
        Column.Origin origin = search instanceof Expr.Ref ref ? ref.column().origin() : null;
        if (origin != null && origin.attribute() instanceof Attribute.Matches inner) {
            return matches(
                    call,
                    origin.table(),
                    Json.object("bool", Json.object("must", inner.query()).put("boost", factor)));
        } else if (search instanceof Expr.And || search instanceof Expr.Or) {
            return search.mapOperands(term -> boosted(call, term, factor));
        }
        throw call.error("the first argument of " + call.name() + " must be a relevance function, such as match", null);
    }

    private static Expr highlight(CallSite call) {
        if (SearchOptions.start(call) != 1) {
            throw call.error("highlight takes a field, and then options", "see: help highlight");
        }
        SearchField field = SearchField.at(call, 0);
        ObjectNode options = SearchOptions.read(call, "fragment_size number_of_fragments post_tags pre_tags");
        if (options.has("pre_tags") || options.has("post_tags")) {
            options.set("pre_tags", Json.array().add(options.path("pre_tags").asText("<em>")));
            options.set("post_tags", Json.array().add(options.path("post_tags").asText("</em>")));
        }
        return call.read(
                field.table(),
                new Attribute.Highlight(field.path(), options),
                field.path().contains("*") ? Type.Document.JSON : new Type.Array(Scalar.KEYWORD));
    }

    private static Expr matches(CallSite call, Table table, JsonNode query) {
        return call.read(table, new Attribute.Matches(query), Scalar.BOOLEAN);
    }
}
