package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.*;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Decides whether a word is a keyword where it stands, for the keywords that both languages have. */
public final class Keywords {
    private static final Map<String, Integer> TYPES = new HashMap<>();

    static {
        for (int type = AND; type < CHART_OVER; type++) {
            TYPES.put(spelling(type), type);
        }
    }

    private Keywords() {}

    public static boolean isKeyword(int type) {
        return type >= AND && type <= CHART_OVER;
    }

    /** A keyword in lower case. */
    public static String spelling(int type) {
        return type == CHART_OVER ? "over" : VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT);
    }

    /** The keyword that a lower-case word can be, or NAME. */
    static int typeOf(String word) {
        return TYPES.getOrDefault(word, NAME);
    }

    /** Whether the grammar itself takes the keyword as a name too. */
    public static boolean isAlsoName(int type) {
        return switch (type) {
            case CURRENT, FIRST, FOLLOWING, GROUPS, LAST, NEXT, ONLY, PRECEDING, RANGE, ROW, ROWS, UNBOUNDED -> true;
            default -> false;
        };
    }

    public static boolean startsQuery(String word) {
        return word.equalsIgnoreCase("select") || word.equalsIgnoreCase("with") || word.equalsIgnoreCase("values");
    }

    public static boolean startsMetadata(String word) {
        return word.equalsIgnoreCase("show") || word.equalsIgnoreCase("describe");
    }

    static boolean isComparator(int type) {
        return type >= EQUAL && type <= SAME;
    }

    /** The type of the current word within an expression. */
    static int inExpression(Cursor cursor) {
        String word = cursor.word(0);
        if (cursor.type(1) == STRING && typesString(word, cursor.token(1).getText())) {
            return TIMESTAMP;
        }
        if (cursor.type(1) == QUERY_OPEN
                && isComparator(cursor.previous(1))
                && (word.equals("any") || word.equals("some") || word.equals("all"))) {
            return ANY;
        }
        int type = word.equals("rlike") ? REGEXP : word.equals("try_cast") ? CAST : typeOf(word);
        boolean keyword = cursor.previous(1) != DOT
                && switch (type) {
                    case NOT, NULL, TRUE, FALSE -> cursor.previous(1) != AS;
                    // Not in the option operator=AND.
                    case AND, OR -> cursor.previous(1) != EQUAL || (cursor.type(1) != COMMA && cursor.type(1) != CLOSE);
                    case AS, ASC, DESC, ELSE, END, ESCAPE, FOR, IS, NULLS, THEN, XOR -> cursor.afterOperand();
                    case BETWEEN, CONTAINS, ILIKE, IN, LIKE, REGEXP ->
                        cursor.endsOperand(cursor.previous(1) == NOT ? 2 : 1);
                    case FROM -> cursor.afterOperand() || cursor.previous(1) == DISTINCT;
                    case CASE -> cursor.word(1).equals("when");
                    case WHEN -> cursor.afterOperand() || cursor.previous(1) == CASE;
                    case FIRST, LAST -> cursor.previous(1) == NULLS;
                    case DISTINCT ->
                        cursor.word(1).equals("from")
                                || (cursor.previous(1) == OPEN
                                        && (cursor.type(1) == NAME
                                                || cursor.type(1) == QUOTED_NAME
                                                || cursor.type(1) == OPEN));
                    case CAST, POSITION -> cursor.type(1) == OPEN;
                    case TRIM ->
                        cursor.type(1) == OPEN
                                && Set.of("both", "leading", "trailing").contains(cursor.word(2))
                                && (cursor.type(3) == STRING || cursor.type(3) == NAME);
                    case EXISTS -> cursor.type(1) == QUERY_OPEN || cursor.type(1) == OPEN_SQUARE;
                    case INTERVAL -> (!cursor.afterOperand() || cursor.previous(1) == RANGE) && startsAmount(cursor);
                    default -> false;
                };
        return keyword ? type : NAME;
    }

    private static boolean typesString(String word, String string) {
        return switch (word) {
            case "date", "time", "timestamp" -> true;
            case "interval" -> string.chars().anyMatch(Character::isLetter);
            default -> false;
        };
    }

    /** Tells {@code INTERVAL -1 DAY} from a field called interval. */
    private static boolean startsAmount(Cursor cursor) {
        return switch (cursor.type(1)) {
            case NUMBER, STRING, PARAMETER, OPEN, QUOTED_NAME -> true;
            case MINUS, PLUS -> isPlainName(cursor, 3);
            case NAME ->
                (isPlainName(cursor, 1) || cursor.word(1).equals("null"))
                        && (isPlainName(cursor, 2)
                                || cursor.type(2) == OPEN
                                || (cursor.type(2) >= PLUS && cursor.type(2) <= PERCENT));
            default -> false;
        };
    }

    static boolean isPlainName(Cursor cursor, int ahead) {
        int type = typeOf(cursor.word(ahead));
        return cursor.type(ahead) == NAME && (type == NAME || type >= ADDCOLTOTALS);
    }

    /** Takes the next token of SHOW or DESCRIBE. */
    static void takeMetadata(Cursor cursor) {
        int type = cursor.wordLength() == 1 ? typeOf(cursor.word(0)) : NAME;
        boolean keyword = switch (type) {
            case TABLES -> cursor.previous(1) == DESCRIBE && cursor.word(1).equals("like");
            case LIKE -> cursor.afterOperand() || cursor.previous(1) == TABLES || cursor.previous(1) == COLUMNS;
            case COLUMNS, SAMPLE -> cursor.afterOperand();
            default -> false;
        };
        if (keyword) {
            cursor.emit(type);
        } else {
            cursor.emitWord();
        }
    }

    static boolean isJoinKind(int type) {
        return switch (type) {
            case ANTI, CROSS, FULL, INNER, LEFT, NATURAL, OUTER, RIGHT, SEMI -> true;
            default -> false;
        };
    }

    /** Whether the current word is one of those, such as LEFT OUTER, that lead up to JOIN. */
    static boolean leadsToJoin(Cursor cursor) {
        int ahead = 0;
        while (ahead < 3 && isJoinKind(typeOf(cursor.word(ahead)))) {
            ahead++;
        }
        return ahead > 0 && cursor.word(ahead).equals("join");
    }
}
