package dev.crossq.engine;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gives a repeated name a number, as in {@code total_2}, that no other column has. */
public final class UniqueNames {
    private final Set<String> reserved;
    private final Map<String, Integer> uses;

    public UniqueNames(List<String> all) {
        this(all, Comparator.naturalOrder());
    }

    public UniqueNames(List<String> all, Comparator<String> sameness) {
        this.reserved = new TreeSet<>(sameness);
        this.uses = new TreeMap<>(sameness);
        reserved.addAll(all);
    }

    public String take(String name) {
        int use = uses.merge(name, 1, Integer::sum);
        if (use == 1) {
            reserved.add(name);
            return name;
        }
        while (!reserved.add(name + "_" + use)) {
            use++;
        }
        uses.put(name + "_" + use, 1);
        return name + "_" + use;
    }
}
