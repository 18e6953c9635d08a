package dev.crossq.engine.function.relevance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.crossq.ccs.Json;
import dev.crossq.ccs.schema.FieldMapping;
import dev.crossq.engine.QueryException;
import dev.crossq.engine.function.CallSite;
import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.source.ClusterTable;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.ast.Expression;
import java.util.List;
import java.util.Objects;

/** A field as its index knows it, whatever the statement has renamed it to. */
record SearchField(Table table, String path) {

    /** The field in an argument: bare, quoted, or inside {@code nested(…)}. */
    static SearchField at(CallSite call, int index) {
        Expression syntax = call.syntax(index);
        if (syntax instanceof Expression.Call nested
                && nested.name().equalsIgnoreCase("nested")
                && !nested.arguments().isEmpty()) {
            syntax = nested.arguments().get(0);
        }
        String name = SearchOptions.word(syntax);
        if (syntax == null || name == null) {
            throw call.error("the first argument of " + call.name() + " must name a field", null);
        }
        return named(call, name, syntax.span());
    }

    /** A pattern, and a part below a field such as {@code title.english}, are left to the cluster. */
    static SearchField named(CallSite call, String name, Span span) {
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            Column.Origin origin = call.originOf(name.substring(0, end));
            if (origin != null && origin.attribute() instanceof Attribute.Field field) {
                return new SearchField(origin.table(), field.path() + name.substring(end));
            }
        }
        if (call.field(name) != null) {
            throw QueryException.invalid(
                    span,
                    call.name() + " searches the index, and '" + name + "' is not a field as the index holds it",
                    "search before changing the field, or use like or a regular expression");
        }
        Table table = call.table();
        if (!name.contains("*") && table.field(name) == null) {
            // Reports the unknown field as any other, with its suggestions.
            call.analyze(new Expression.Name(span, List.of(name)));
        }
        return new SearchField(table, name);
    }

    /** The query as it must be sent to reach this field in each index, where it may lie below nested objects. */
    JsonNode reach(JsonNode query) {
        List<List<String>> nestings = table instanceof ClusterTable cluster
                ? cluster.source().indices().stream()
                        .map(index -> index.field(path))
                        .filter(Objects::nonNull)
                        .map(FieldMapping::nestedPaths)
                        .distinct()
                        .toList()
                : List.of();
        ArrayNode forms = Json.array();
        for (List<String> nesting : nestings) {
            forms.add(
                    nesting.isEmpty()
                            ? query
                            : Json.object(
                                    "nested",
                                    Json.object("query", query)
                                            .put("path", nesting.get(nesting.size() - 1))
                                            .put("ignore_unmapped", true)));
        }
        return forms.isEmpty()
                ? query
                : forms.size() == 1 ? forms.get(0) : Json.object("bool", Json.object("should", forms));
    }
}
