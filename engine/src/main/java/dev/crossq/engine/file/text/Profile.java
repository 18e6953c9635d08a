package dev.crossq.engine.file.text;

import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a column, or a member of its objects, has held in all the rows seen. */
final class Profile {
    private static final int MOST_MEMBERS = 1000;

    /** A value and its place, for messages. */
    record Example(String place, String text) {}

    final Guess american = new Guess();
    final Guess european = new Guess();
    final Map<String, Profile> members = new LinkedHashMap<>();

    /** How many values spell something other than text, how many do not, and how many stand for null. */
    long typed;

    long texts;
    long nulls;

    boolean objects;
    boolean tooManyMembers;
    boolean nestedArrays;
    boolean cells;
    boolean identifiers;

    /** Whether JSON gave a number or a truth value as such. */
    boolean literals;

    /** Whether JSON gave as a string what is a value only in a cell. */
    boolean quotedValues;

    @Nullable
    Example firstText;

    @Nullable
    Example firstRegional;

    @Nullable
    Example firstClash;

    private int currency;
    private boolean beganAsText;

    static String quoted(String text) {
        return "'" + (text.length() > 60 ? text.substring(0, 60) + "…" : text) + "'";
    }

    /** Whether the objects of one of these columns have held the rest of a dotted name. */
    static boolean isNestedIn(Map<String, Profile> columns, String name) {
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            Profile object = columns.get(name.substring(0, dot));
            String rest = name.substring(dot + 1);
            if (object != null && (object.members.containsKey(rest) || isNestedIn(object.members, rest))) {
                return true;
            }
        }
        return false;
    }

    void add(@Nullable Object value, Supplier<String> place) {
        if (value instanceof Records.Cell cell) {
            cells = true;
            Object json = JsonRecords.inCell(cell.text());
            if (json != null) {
                add(json, place);
            } else {
                addText(cell.text(), true, place);
            }
        } else if (value instanceof String text) {
            addText(text, false, place);
        } else if (value instanceof List<?> array) {
            for (Object element : array) {
                nestedArrays |= element instanceof List<?>;
                add(element, place);
            }
        } else if (value instanceof Map<?, ?> object) {
            objects = true;
            object.forEach((name, member) -> {
                tooManyMembers |= members.size() > MOST_MEMBERS;
                if (!tooManyMembers) {
                    members.computeIfAbsent((String) name, unused -> new Profile())
                            .add(member, place);
                }
            });
        } else if (value != null) {
            literals = true;
            String text = value instanceof JsonRecords.Numeral numeral ? numeral.text() : value.toString();
            addTyped(value instanceof Boolean ? value : Spellings.numeral(text), text, place);
        }
    }

    private void addText(String text, boolean inCell, Supplier<String> place) {
        if (inCell ? Spellings.isNull(text) : text.isEmpty()) {
            nulls++;
            return;
        }
        Object value = isPlainlyText() ? null : Spellings.read(text);
        if (value != null) {
            quotedValues = quotedValues || (!inCell && !isTime(value, text));
            addTyped(value, text, place);
        } else {
            identifiers = identifiers || (!isPlainlyText() && Spellings.isIdentifier(text));
            firstText = texts++ == 0 ? new Example(place.get(), text) : firstText;
        }
    }

    /** A column that has held nothing but text in the first rows of a file is text, however few of them it fills. */
    void endFirstRows() {
        beganAsText |= texts > 0 && typed == 0;
        members.values().forEach(Profile::endFirstRows);
    }

    /** Once it is, it stays text whatever follows. */
    boolean isPlainlyText() {
        return identifiers || beganAsText || texts > 100 + typed;
    }

    private static boolean isTime(Object value, String text) {
        Object one = value instanceof Spellings.Regional regional
                ? Optional.ofNullable(regional.american()).orElse(regional.european())
                : value;
        return one instanceof LocalTime ? text.length() >= "00:00:00".length() : one instanceof Temporal;
    }

    private void addTyped(Object value, String text, Supplier<String> place) {
        typed++;
        int sign = Spellings.currency(text);
        boolean otherCurrency = sign != 0 && currency != 0 && sign != currency;
        currency = sign == 0 ? currency : sign;
        if (value instanceof Spellings.Regional regional) {
            american.add(regional.american());
            european.add(regional.european());
            firstRegional = firstRegional == null ? new Example(place.get(), text) : firstRegional;
        } else {
            american.add(value);
            european.add(value);
        }
        firstClash = firstClash == null && (otherCurrency || (!american.holds() && !european.holds()))
                ? new Example(place.get(), text)
                : firstClash;
    }

    /** Whether the values spell something other than text, in at least one region. */
    boolean isTyped() {
        return typed > 0 && texts == 0 && firstClash == null && !objects && (literals || !quotedValues);
    }
}
