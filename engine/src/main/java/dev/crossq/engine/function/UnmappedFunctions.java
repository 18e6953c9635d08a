package dev.crossq.engine.function;

import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Exprs;
import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Scalar;
import dev.crossq.grammar.ast.Expression;
import java.util.List;

/** Functions that look past the mapping. Each is decided for each index. */
final class UnmappedFunctions {
    private UnmappedFunctions() {}

    static List<FunctionEntry> entries() {
        return List.of(
                FunctionEntry.scalar("is_mapped")
                        .summary("Whether the row's index maps a field.")
                        .example("source=novels | head 1 | eval m = is_mapped('genre') | fields m", "false")
                        .bind("field: const string -> boolean", call -> {
                            String path = path(call);
                            Table table = call.table();
                            return table.isSearchable()
                                    ? call.read(table, new Attribute.IsMapped(path), Scalar.BOOLEAN)
                                    : Exprs.literal(table.field(path) != null);
                        }),
                FunctionEntry.scalar("extract_from_source")
                        .summary(
                                "The value at a dotted path in the document's _source, as text, whether or not it is mapped.")
                        .example(
                                "source=novels | where year = 1897 | eval g = extract_from_source('genre') | fields g",
                                "horror")
                        .bind("path: const string -> string", call -> {
                            String path = path(call);
                            Table table = call.table();
                            if (table.isSearchable()) {
                                return call.read(table, new Attribute.SourcePath(path), Scalar.KEYWORD);
                            }
                            Table.Field field = table.field(path);
                            return field == null
                                    ? Exprs.nullOf(Scalar.KEYWORD)
                                    : call.typing()
                                            .coerce(
                                                    call.read(table, new Attribute.Field(path), field.type()),
                                                    Scalar.KEYWORD);
                        }));
    }

    private static String path(CallSite call) {
        call.expectArguments(1, 1);
        return call.syntax(0) instanceof Expression.Name name ? name.path() : call.text(0);
    }
}
