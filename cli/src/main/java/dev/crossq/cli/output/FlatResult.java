package dev.crossq.cli.output;

import dev.crossq.engine.Result;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A result with a column for each leaf of its objects. */
public final class FlatResult extends ForwardingResult {
    private final List<Result.Column> nested;
    private final List<Leaf> leaves;
    private final Set<String> names;
    private final int[] objects;
    private final Consumer<String> warnings;

    public FlatResult(Result result, Consumer<String> warnings) {
        super(result);
        this.nested = result.columns();
        this.leaves = Leaf.of(nested);
        this.names = leaves.stream().map(Leaf::name).collect(Collectors.toCollection(HashSet::new));
        this.objects = leaves.stream()
                .filter(leaf -> !leaf.path().isEmpty())
                .mapToInt(Leaf::column)
                .distinct()
                .toArray();
        this.warnings = warnings;
    }

    @Override
    public List<Column> columns() {
        return leaves.stream().map(leaf -> new Column(leaf.name(), leaf.type())).toList();
    }

    @Override
    public @Nullable List<@Nullable Object[]> next() {
        List<@Nullable Object[]> rows = super.next();
        return rows == null ? null : rows.stream().map(this::flatten).toList();
    }

    private @Nullable Object[] flatten(@Nullable Object[] row) {
        int verdicts = row.length - nested.size();
        @Nullable Object[] flat = new Object[leaves.size() + verdicts];
        for (int i = 0; i < leaves.size(); i++) {
            flat[i] = leaves.get(i).in(row);
        }
        System.arraycopy(row, nested.size(), flat, leaves.size(), verdicts);
        for (int column : objects) {
            warnOfUnknown(nested.get(column).name(), row[column]);
        }
        return flat;
    }

    /** The columns are fixed before the first row, so a member that no mapping knows would be lost. */
    private void warnOfUnknown(String name, @Nullable Object value) {
        if (value == null || names.contains(name)) {
            return;
        } else if (value instanceof Map<?, ?> object) {
            object.forEach((member, inner) -> warnOfUnknown(name + "." + member, inner));
        } else if (value instanceof List<?> elements) {
            elements.forEach(element -> warnOfUnknown(name, element));
        } else {
            warnings.accept(
                    "--flatten has no column for " + name + ", which is not mapped; add one with INSIST " + name);
            names.add(name);
        }
    }
}
