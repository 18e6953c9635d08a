package dev.crossq.engine.ppl.profile;

import dev.crossq.engine.plan.Batch;
import dev.crossq.engine.plan.Rows;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values of rows as they pass, giving the rows of {@link ValueCounts}. It walks each object once, so an empty
 * field costs nothing. A value may come several times, since the counts are handed on whenever they grow many.
 */
final class Tally implements Rows {
    private static final int MOST_VALUES_HELD = 100_000;

    /** In how many rows something was seen. */
    private static final class Count {
        long inside;
        long outside;
        long lastRow = -1;
    }

    /** A field, or an object on the way to some. */
    private static final class Node {
        final Map<String, Node> members = new HashMap<>();
        final Map<Object, Count> values = new HashMap<>();
        Count filled = new Count();
        Leaves.@Nullable Leaf leaf;
    }

    private final Rows input;
    private final Conversions conversions;
    private final List<Node> columns = new ArrayList<>();
    private final List<Node> fields = new ArrayList<>();
    private final @Nullable Count rows;
    private long row;
    private boolean inside;
    private int held;
    private boolean ended;

    /**
     * @param input has a column for each of {@code names}, and then the condition
     * @param countsRows whether to give the totals too
     */
    Tally(Rows input, List<String> names, List<Leaves.Leaf> leaves, boolean countsRows, Conversions conversions) {
        this.input = input;
        this.conversions = conversions;
        this.rows = countsRows ? new Count() : null;
        Node top = new Node();
        for (Leaves.Leaf leaf : leaves) {
            Node node = place(top, leaf.name());
            node.leaf = leaf;
            fields.add(node);
        }
        names.forEach(name -> columns.add(place(top, name)));
    }

    private static Node place(Node top, String path) {
        Node node = top;
        for (String key : path.split("\\.", -1)) {
            node = node.members.computeIfAbsent(key, unused -> new Node());
        }
        return node;
    }

    @Override
    public @Nullable Batch next() {
        if (ended) {
            return null;
        }
        while (!ended && held < MOST_VALUES_HELD) {
            Batch batch = input.next();
            ended = batch == null;
            Objects.requireNonNullElse(batch, Batch.EMPTY).forEach(this::add);
        }
        List<@Nullable Object[]> counts = new ArrayList<>();
        for (Node field : fields) {
            Leaves.Leaf leaf = Objects.requireNonNull(field.leaf);
            field.values.forEach((value, count) -> counts.add(
                    ValueCounts.row(leaf.name(), text(value, leaf.type(), conversions), count.inside, count.outside)));
            field.values.clear();
            if (ended && field.filled.lastRow >= 0) {
                counts.add(ValueCounts.row(leaf.name(), null, field.filled.inside, field.filled.outside));
            }
        }
        if (ended && rows != null) {
            counts.add(ValueCounts.row(null, null, rows.inside, rows.outside));
        }
        held = 0;
        return Batch.of(counts);
    }

    /** As a value of the field's type is written, which an object's member may not have yet. */
    static String text(Object value, Type type, Conversions conversions) {
        Object typed =
                type instanceof Scalar ? Objects.requireNonNullElse(conversions.convert(value, type), value) : value;
        return String.valueOf(conversions.convert(typed, Scalar.KEYWORD));
    }

    private void add(@Nullable Object[] values) {
        row++;
        inside = Boolean.TRUE.equals(values[columns.size()]);
        if (rows != null) {
            count(rows);
        }
        for (int i = 0; i < columns.size(); i++) {
            add(columns.get(i), values[i]);
        }
    }

    private void add(@Nullable Node node, @Nullable Object value) {
        if (node == null || value == null) {
            return;
        }
        if (value instanceof List<?> elements) {
            elements.forEach(element -> add(node, element));
        } else if (value instanceof Map<?, ?> object && !node.members.isEmpty()) {
            object.forEach((key, member) -> add(member(node, key.toString()), member));
        } else if (node.leaf != null) {
            count(node.filled);
            Count count = node.values.computeIfAbsent(
                    value instanceof byte[] ? text(value, Scalar.BINARY, conversions) : value, unused -> new Count());
            held += count.lastRow < 0 ? 1 : 0;
            count(count);
        }
    }

    /** A key may itself hold dots. */
    private static @Nullable Node member(Node object, String key) {
        int dot = key.indexOf('.');
        Node first = object.members.get(dot < 0 ? key : key.substring(0, dot));
        return dot < 0 || first == null ? first : member(first, key.substring(dot + 1));
    }

    /** A row counts once, however often its arrays repeat a value. */
    private void count(Count count) {
        if (count.lastRow != row) {
            count.lastRow = row;
            count.inside += inside ? 1 : 0;
            count.outside += inside ? 0 : 1;
        }
    }

    @Override
    public void close() {
        input.close();
    }
}
