package dev.crossq.engine.file.text;

import dev.crossq.engine.plan.Table;
import dev.crossq.engine.type.Conversions;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column's type as its whole file decided it, and how its values are read as that type. */
final class TextColumn {
    private final Type type;
    private final @Nullable String doubt;
    private final boolean settled;
    private final Regions.@Nullable Region region;
    private final boolean verbatim;
    private final Map<String, TextColumn> members = new LinkedHashMap<>();
    private final Conversions conversions;

    TextColumn(String name, Profile profile, Regions regions, Conversions conversions) {
        this(name, profile, regions, conversions, false);
    }

    private TextColumn(String name, Profile profile, Regions regions, Conversions conversions, boolean member) {
        this.conversions = conversions;
        this.region = profile.isTyped() ? regions.of(profile) : null;
        boolean irregular = profile.nestedArrays || (profile.objects && profile.typed + profile.texts > 0);
        // Text such as [404] is no array, unless the rest of its column is numbers too.
        this.verbatim = profile.cells && (irregular || (region == null && profile.literals));
        if (verbatim) {
            this.type = Scalar.KEYWORD;
        } else if (irregular || profile.tooManyMembers || (member && region == null && profile.literals)) {
            this.type = Type.Document.JSON;
        } else if (profile.objects) {
            Map<String, Type> types = new LinkedHashMap<>();
            profile.members.forEach(
                    (key, inner) -> members.put(key, new TextColumn(key, inner, regions, conversions, true)));
            members.forEach((key, inner) -> types.put(key, inner.type));
            this.type = new Type.Document("object", types);
        } else if (region != null) {
            this.type = (region == Regions.Region.AMERICAN ? profile.american : profile.european).type();
        } else {
            this.type = profile.typed + profile.texts + profile.nulls == 0 ? Scalar.NULL : Scalar.KEYWORD;
        }
        this.doubt = region == null && type == Scalar.KEYWORD && !irregular ? TypeConflicts.about(name, profile) : null;
        this.settled = doubt == null
                && (type == Scalar.KEYWORD
                        ? !irregular && !profile.literals && (profile.isPlainlyText() || profile.quotedValues)
                        : region != Regions.Region.EUROPEAN);
    }

    /** A column that is text, whatever it holds. */
    static TextColumn ofText(Conversions conversions) {
        Profile text = new Profile();
        text.texts = 1;
        return new TextColumn("", text, new Regions(List.of(), Set.of()), conversions);
    }

    /** The type, if no number of further {@link PlainCells} could change it; else null. */
    @Nullable
    Scalar settledType() {
        return settled && type instanceof Scalar scalar ? scalar : null;
    }

    /** The member at a path whose keys hold no dots, or null. */
    @Nullable
    TextColumn member(String path) {
        int dot = path.indexOf('.');
        TextColumn first = members.get(dot < 0 ? path : path.substring(0, dot));
        return dot < 0 || first == null ? first : first.member(path.substring(dot + 1));
    }

    boolean hasMembers() {
        return !members.isEmpty();
    }

    /** What to tell a user who reads the column, if anything. */
    @Nullable
    String warning() {
        return doubt == null ? null : doubt.substring(0, doubt.lastIndexOf("; ")) + ", so the column is read as text";
    }

    /** A column in doubt is text until it is cast. */
    Table.Field field() {
        return new Table.Field(type, doubt);
    }

    /**
     * What {@link Records} gave, in the Java form of {@code to}, which is the column's type or a wider one.
     *
     * @throws NoSuchElementException if the value is of a kind that the column did not have before
     */
    @Nullable
    Object read(@Nullable Object value, Type to) {
        if (value instanceof Records.Cell cell) {
            Object json = verbatim ? null : JsonRecords.inCell(cell.text());
            return json != null ? read(json, to) : scalar(cell.text(), to);
        } else if (value instanceof List<?> array) {
            return array.isEmpty() && !(to instanceof Type.Document)
                    ? null
                    : array.stream().map(element -> read(element, to)).toList();
        } else if (value instanceof Map<?, ?> object) {
            Map<String, @Nullable Object> read = new LinkedHashMap<>();
            object.forEach((name, member) -> {
                TextColumn inner = members.get(name);
                read.put(
                        (String) name,
                        inner == null || (member instanceof List<?> list && list.isEmpty())
                                ? plain(member)
                                : inner.read(member, inner.type));
            });
            return to.isString() ? conversions.convert(read, to) : read;
        } else if (value instanceof JsonRecords.Numeral numeral && !to.isString()) {
            return to instanceof Type.Document ? plain(value) : convert(Spellings.numeral(numeral.text()), to);
        } else if (value == null || to instanceof Type.Document) {
            return value;
        }
        return scalar(value instanceof JsonRecords.Numeral numeral ? numeral.text() : value.toString(), to);
    }

    private @Nullable Object scalar(String text, Type to) {
        if (to.isString()) {
            return text;
        }
        if (Spellings.isNull(text)) {
            return null;
        }
        Object value =
                Objects.requireNonNullElse(region, Regions.Region.EUROPEAN).choose(Spellings.read(text));
        return convert(
                value instanceof LocalDateTime local
                        ? local.atZone(conversions.zone()).toInstant()
                        : value,
                to);
    }

    private Object convert(@Nullable Object value, Type to) {
        return to == Scalar.LONG && value instanceof Long
                ? value
                : Optional.ofNullable(value)
                        .map(present -> conversions.convert(present, to))
                        .orElseThrow();
    }

    /** As a value of {@link Type.Document#JSON}. */
    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> array) {
            return array.stream().map(TextColumn::plain).toList();
        } else if (value instanceof Map<?, ?> object) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>();
            object.forEach((name, member) -> members.put(name, plain(member)));
            return members;
        }
        return value instanceof JsonRecords.Numeral numeral ? Spellings.numeral(numeral.text()) : value;
    }
}
