package dev.crossq.tests.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crossq.ccs.Json;
import dev.crossq.dist.node.Admin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Daily indices as they are after weeks of use, made from a seed: over 10,000 events in 3 to 30 indices whose mappings
 * drift, with several segments, deletions, updates, empty days and a field that was mapped late.
 */
final class LivedInWorld implements AutoCloseable {
    /**
     * A cluster that holds some of the days.
     *
     * @param prefix what a source writes before its indices, such as {@code eu:}
     * @param twins where its indices may have twins, or null if it needs none
     */
    record Site(String prefix, Admin admin, int replicas, Admin twins) {}

    /** A source as a statement writes it, and the SQL for its rows. */
    record Source(String text, String sql) {}

    /** The first day is one large segment with no deletions, as after a merge. Servers take shortcuts of their own there. */
    private static final int FIRST_DAY = 3_600;

    private static final String KEYWORD = "{'type':'keyword'}";
    private static final String CAPPED = "{'type':'keyword','ignore_above':" + Events.LONGEST + "}";
    private static final String TEXT = "{'type':'text','fields':{'keyword':" + CAPPED + "}}";
    /** The ways that each field may be mapped. */
    private static final Map<String, List<String>> MAPPINGS = new TreeMap<>(Map.ofEntries(
            Map.entry("id", List.of("{'type':'long'}")),
            Map.entry("ts", List.of("{'type':'date'}", "{'type':'date'}", "{'type':'date_nanos'}")),
            Map.entry("service", List.of(KEYWORD, CAPPED, TEXT)),
            Map.entry("level", List.of(KEYWORD, CAPPED)),
            Map.entry("status", List.of("{'type':'long'}", "{'type':'integer'}", "{'type':'short'}")),
            Map.entry("bytes", List.of("{'type':'long'}", "{'type':'integer'}")),
            Map.entry("ratio", List.of("{'type':'double'}", "{'type':'float'}")),
            Map.entry("client", List.of(CAPPED, CAPPED, KEYWORD)),
            Map.entry("path", List.of(TEXT, CAPPED)),
            Map.entry("message", List.of(TEXT, "{'type':'text'}")),
            Map.entry("tags", List.of(KEYWORD, CAPPED)),
            Map.entry("codes", List.of("{'type':'long'}", "{'type':'integer'}"))));

    private final Random random;
    private final Events events;
    private final String name;
    private final List<Site> sites;
    private final List<String> indices = new ArrayList<>();
    private final List<String> rows = new ArrayList<>();
    private final Deque<Runnable> deletions = new ArrayDeque<>();
    private long nextId;

    LivedInWorld(long seed, List<Site> sites) {
        random = new Random(new Random(seed).nextLong());
        events = new Events(random);
        name = "lived_" + ProcessHandle.current().pid() + "_" + seed + "-";
        this.sites = sites;
    }

    void load() {
        int days = Math.max(sites.size(), 3 + random.nextInt(1 + random.nextInt(28)));
        int empty = days > sites.size() + 2 ? sites.size() + random.nextInt(days - sites.size()) : -1;
        Map<String, String> mapping = new TreeMap<>();
        MAPPINGS.forEach((field, ways) -> mapping.put(field, pick(ways)));
        int left = 11_000 + random.nextInt(2_000);
        for (int day = 0; day < days; day++) {
            if (random.nextInt(days) < 3) {
                String field = pick(List.copyOf(MAPPINGS.keySet()));
                mapping.put(field, pick(MAPPINGS.get(field)));
            }
            int daysLeft = days - day - (day < empty ? 1 : 0);
            int count = day == 0
                    ? FIRST_DAY
                    : day == empty ? 0 : daysLeft == 1 ? left : left / daysLeft * (1 + random.nextInt(5)) / 3;
            left -= count;
            loadDay(day, day < sites.size() ? sites.get(day) : pick(sites), mapping, count);
        }
        assertThat(rows).hasSizeGreaterThan(10_000);
    }

    /** The events that are left, with the name of each one's index in {@code _index}. */
    List<String> rows() {
        return rows;
    }

    int days() {
        return indices.size();
    }

    /** Mostly everything, and sometimes one index or all but one. */
    Source source(Random dice) {
        String all = sites.stream().map(site -> site.prefix() + name + "*").collect(Collectors.joining(","));
        // The first days are on different clusters, and the first of all maps every field.
        String other = indices.get(1 + dice.nextInt(indices.size() - 1));
        return switch (dice.nextInt(8)) {
            case 0 -> new Source(indices.get(0), "(FROM events WHERE _index = '" + indices.get(0) + "')");
            case 1 -> new Source(all + ",-" + other, "(FROM events WHERE _index != '" + other + "')");
            default -> new Source(all, "events");
        };
    }

    private void loadDay(int day, Site site, Map<String, String> mapping, int count) {
        String index = name + "%02d".formatted(day);
        // The zone is mapped from the start, after the first documents, or never.
        int zoneFrom = List.of(0, 0, 1, day == 0 ? 1 : Integer.MAX_VALUE).get(random.nextInt(4));
        String zone = "'zone':" + KEYWORD;
        String fields = mapping.entrySet().stream()
                .map(field -> "'" + field.getKey() + "':" + field.getValue())
                .collect(Collectors.joining(","));
        create(
                site.admin(),
                index,
                day == 0 ? 1 : 1 + random.nextInt(3),
                site.replicas(),
                zoneFrom == 0 ? fields + "," + zone : fields);
        if (site.twins() != null && random.nextBoolean()) {
            create(site.twins(), index, 1, 0, zoneFrom <= 1 ? fields + "," + zone : fields);
        }
        indices.add(site.prefix() + index);

        boolean odd = random.nextInt(3) > 0;
        boolean rolledUp = random.nextInt(6) == 0;
        Map<Long, ObjectNode> live = new TreeMap<>();
        int segments = 2 + random.nextInt(3);
        for (int segment = 0; segment < segments; segment++) {
            if (segment == 1 && zoneFrom == 1) {
                site.admin().send("PUT", "/" + index + "/_mapping", json("{'properties':{" + zone + "}}"));
            }
            List<Long> written = new ArrayList<>();
            StringBuilder bulk = new StringBuilder();
            // Half of the refreshes leave the earlier segments untouched.
            for (long id : day > 0 && random.nextBoolean() ? List.copyOf(live.keySet()) : List.<Long>of()) {
                int fate = random.nextInt(100);
                if (fate < 2) {
                    live.remove(id);
                    bulk.append(json("{'delete':{'_id':'" + id + "'}}\n"));
                } else if (fate < 5) {
                    written.add(id);
                }
            }
            for (int i = 0; i < count / segments; i++) {
                written.add(nextId++);
            }
            for (long id : written) {
                live.put(id, events.make(id, day, odd));
                ObjectNode document = events.spelt(live.get(id));
                if (rolledUp && random.nextInt(20) == 0) {
                    document.put("_doc_count", 2 + random.nextInt(40));
                }
                bulk.append(json("{'index':{'_id':'" + id + "'}}\n"))
                        .append(Json.text(document))
                        .append('\n');
            }
            if (!bulk.isEmpty()) {
                assertThat(site.admin()
                                .send(
                                        "POST",
                                        "/" + index + "/_bulk?refresh=true&filter_path=items.*.error",
                                        bulk.toString()))
                        .isEmpty();
            }
        }
        if (day == 0) {
            site.admin().send("POST", "/" + index + "/_forcemerge?max_num_segments=1", null);
            site.admin().send("POST", "/" + index + "/_refresh", null);
        }
        for (ObjectNode event : live.values()) {
            if (zoneFrom > 1) {
                event.remove("zone");
            }
            rows.add(Json.text(event.put("_index", site.prefix() + index)));
        }
    }

    private void create(Admin admin, String index, int shards, int replicas, String fields) {
        deletions.push(() -> admin.call("DELETE", "/" + index, null));
        admin.send("PUT", "/" + index + "?wait_for_active_shards=all", json("""
                {'settings': {'number_of_shards': %d, 'number_of_replicas': %d, 'translog.durability': 'async'},
                 'mappings': {'dynamic': false, 'properties': {%s}}}""".formatted(shards, replicas, fields)));
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public void close() {
        deletions.forEach(Runnable::run);
    }
}
