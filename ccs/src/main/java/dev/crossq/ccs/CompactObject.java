package dev.crossq.ccs;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object of a few members, in their order, whose names are already encoded for output. A log document has dozens of
 * them, and hash maps would take a third of an export's time. Members cannot be removed.
 */
public final class CompactObject extends AbstractMap<String, @Nullable Object> {
    /** Each name, followed by its value. */
    private @Nullable Object[] slots = new Object[6];

    private int size;

    /** Adds a member that it does not have. */
    public void append(SerializedString name, @Nullable Object value) {
        if (2 * size == slots.length) {
            slots = Arrays.copyOf(slots, 2 * slots.length);
        }
        slots[2 * size] = name;
        slots[2 * size++ + 1] = value;
    }

    public SerializedString name(int position) {
        return (SerializedString) Objects.requireNonNull(slots[2 * position]);
    }

    public @Nullable Object value(int position) {
        return slots[2 * position + 1];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        for (int i = 0; i < size; i++) {
            if (name(i).getValue().equals(key)) {
                Object earlier = value(i);
                slots[2 * i + 1] = value;
                return earlier;
            }
        }
        append(new SerializedString(key), value);
        return null;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return new Iterator<>() {
                    private int next;

                    @Override
                    public boolean hasNext() {
                        return next < size;
                    }

                    @Override
                    public Entry<String, @Nullable Object> next() {
                        return new SimpleImmutableEntry<>(name(next).getValue(), value(next++));
                    }
                };
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
