package dev.crossq.tests.property;

import dev.crossq.tests.harness.Index;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Two indices with awkward, drifting mappings and awkward documents, made from a seed. */
final class World {
    enum Kind {
        WORD,
        INTEGER,
        FRACTION,
        TIME,
        TRUTH,
        ADDRESS
    }

    /** A field, the ways it may be mapped ("" for not at all), and values as JSON. */
    record Field(String name, Kind kind, List<String> mappings, List<String> values) {}

    private static final List<String> WORDS = List.of(
            "\"a\"",
            "\"A\"",
            "\"b\"",
            "\"ab\"",
            "\"\"",
            "\"a b\"",
            "\"É\"",
            "\"é\"",
            "\"a*\"",
            "\"a%\"",
            "\"İs\"",
            "\"😀\"",
            "\"ｚ\"",
            "\"12\"",
            "12",
            "\"abcdefgh\"",
            "\"Abc defg\"");
    private static final List<String> SMALL = List.of("0", "1", "2", "5", "-1", "-7", "10", "100", "\"3\"", "4.9");
    private static final List<String> TIMES = List.of(
            "\"2024-03-10T06:59:59.999Z\"",
            "\"2024-03-10T07:00:00Z\"",
            "\"2024-03-09T23:30:00-05:00\"",
            "\"2024-11-03T05:30:00Z\"",
            "\"2024-11-03T06:30:00Z\"",
            "\"2023-12-31\"",
            "1700000000123",
            "\"2024-02-29T12:00:00.001Z\"");
    private static final String CAPPED_TEXT =
            "{'type':'text','fields':{'keyword':{'type':'keyword','ignore_above':4}}}";

    static final List<Field> FIELDS = List.of(
            new Field("k", Kind.WORD, List.of("{'type':'keyword'}"), WORDS),
            new Field(
                    "s",
                    Kind.WORD,
                    List.of(
                            CAPPED_TEXT,
                            CAPPED_TEXT,
                            "{'type':'keyword'}",
                            "{'type':'text'}",
                            "{'type':'keyword','ignore_above':4}",
                            "{'type':'keyword','index':false}",
                            "{'type':'keyword','doc_values':false}",
                            "{'type':'keyword','null_value':'b'}",
                            "{'type':'keyword','normalizer':'lowercase'}",
                            ""),
                    WORDS),
            new Field("o.w", Kind.WORD, List.of("{'type':'keyword'}", CAPPED_TEXT, ""), WORDS),
            new Field(
                    "n",
                    Kind.INTEGER,
                    List.of(
                            "{'type':'long'}",
                            "{'type':'integer'}",
                            "{'type':'byte'}",
                            "{'type':'short','null_value':7}",
                            "{'type':'long','index':false}"),
                    SMALL),
            new Field(
                    "big",
                    Kind.INTEGER,
                    List.of("{'type':'long'}", ""),
                    List.of("9007199254740993", "-9007199254740992", "9007199254740992", "0", "1", "3000000000")),
            new Field(
                    "o.m",
                    Kind.INTEGER,
                    List.of("{'type':'long'}", "{'type':'integer','doc_values':false}", ""),
                    SMALL),
            new Field(
                    "x",
                    Kind.FRACTION,
                    List.of("{'type':'double'}", "{'type':'float'}", "{'type':'long'}", "{'type':'half_float'}"),
                    List.of("0", "0.5", "-1.5", "2", "0.1", "10.25", "\"2.5\"", "100")),
            new Field(
                    "t", Kind.TIME, List.of("{'type':'date'}", "{'type':'date'}", "{'type':'date_nanos'}", ""), TIMES),
            new Field(
                    "day",
                    Kind.TIME,
                    List.of("{'type':'date','format':'dd/MM/yyyy'}"),
                    List.of("\"02/03/2024\"", "\"03/02/2024\"", "\"10/03/2024\"", "\"31/12/1969\"")),
            new Field("f", Kind.TRUTH, List.of("{'type':'boolean'}", ""), List.of("true", "false", "\"true\"")),
            new Field(
                    "addr",
                    Kind.ADDRESS,
                    List.of("{'type':'ip'}"),
                    List.of("\"10.0.0.9\"", "\"10.0.0.10\"", "\"9.1.1.1\"", "\"2001:DB8::1\"", "\"::ffff:10.0.0.9\"")));

    private final Random random;
    private final String prefix;
    private final boolean hasArrays;
    private final Set<String> mapped = new HashSet<>();
    private final List<Index> indices = new ArrayList<>();

    World(long seed) {
        random = new Random(seed);
        random.nextLong();
        prefix = "property_" + seed + "_";
        hasArrays = random.nextBoolean();
        boolean nested = hasArrays && random.nextBoolean();
        indices.add(index("a", 0, nested));
        indices.add(index("b", 100, nested));
    }

    String prefix() {
        return prefix;
    }

    List<Index> indices() {
        return indices;
    }

    private Index index(String name, int firstId, boolean nested) {
        List<String> top = new ArrayList<>(List.of("'id':{'type':'long'}"));
        List<String> inner = new ArrayList<>();
        for (Field field : FIELDS) {
            String mapping = pick(field.mappings());
            mapping = mapping.isEmpty() && !mapped.contains(field.name())
                    ? field.mappings().get(0)
                    : mapping;
            mapped.add(field.name());
            if (!mapping.isEmpty()) {
                (field.name().startsWith("o.") ? inner : top)
                        .add("'" + field.name().replace("o.", "") + "':" + mapping);
            }
        }
        top.add("'o':{" + (nested ? "'type':'nested'," : "") + "'properties':{" + String.join(",", inner) + "}}");
        Index index = new Index(prefix + name)
                .mappings(("{'dynamic':false,'properties':{" + String.join(",", top) + "}}").replace('\'', '"'))
                .settings("{\"number_of_shards\":" + (1 + random.nextInt(3)) + "}");
        for (int id = firstId; id < firstId + 25; id++) {
            index.documents(document(id, nested));
        }
        return index;
    }

    private String document(int id, boolean nested) {
        List<String> members = new ArrayList<>(List.of("\"id\":" + id));
        List<String> inner = new ArrayList<>();
        for (Field field : FIELDS) {
            if (random.nextInt(6) > 0) {
                (field.name().startsWith("o.") ? inner : members)
                        .add("\"" + field.name().replace("o.", "") + "\":" + value(field));
            }
        }
        String object = "{" + String.join(",", inner) + "}";
        if (!nested && random.nextInt(4) == 0) {
            inner.forEach(member -> members.add("\"o." + member.substring(1)));
        } else {
            members.add("\"o\":" + (hasArrays && random.nextInt(5) == 0 ? "[" + object + ",{\"m\":2}]" : object));
        }
        return "{" + String.join(",", members) + "}";
    }

    /** Leaves out what no cluster can see: a keyword that only repeats itself, and a long one beside a short one. */
    private String value(Field field) {
        String first = pick(field.values());
        int shape = random.nextInt(12);
        if (shape >= 5 || (shape >= 3 && !hasArrays)) {
            return first;
        } else if (shape < 3) {
            return List.of("null", "[]", "[" + first + "]").get(shape);
        } else if (field.kind() == Kind.WORD) {
            return first.length() > 6
                    ? "[" + first + "]"
                    : "[" + first + ",\"zz\"" + (shape == 3 ? "," + first : "") + "]";
        }
        return "[" + first + "," + (field.kind() == Kind.ADDRESS ? "\"8.8.8.8\"" : pick(field.values()))
                + (shape == 3 ? ",null" : "") + "]";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
