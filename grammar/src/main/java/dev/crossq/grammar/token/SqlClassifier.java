package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.*;

import java.util.ArrayDeque;
import java.util.Deque;

/** Finds SQL's keywords, table names and subqueries. */
final class SqlClassifier {
    private final Cursor cursor;
    private final boolean statement;
    /** The keyword of the clause that each enclosing bracket interrupts. */
    private final Deque<Integer> outer = new ArrayDeque<>();

    private int clause = EOF;
    private boolean tableIsDue;

    SqlClassifier(Cursor cursor, boolean statement) {
        this.cursor = cursor;
        this.statement = statement;
    }

    void run() {
        markBrackets();
        while (cursor.remaining() > 0) {
            int type = cursor.type(0) == NAME ? keyword() : cursor.type(0);
            boolean table = tableIsDue;
            tableIsDue = false;
            if (type == SEMICOLON) {
                outer.clear();
                clause = EOF;
                cursor.keep();
            } else if (type == OPEN || type == QUERY_OPEN || type == OPEN_SQUARE) {
                outer.push(clause);
                tableIsDue = table && type == OPEN;
                clause = tableIsDue ? FROM : type;
                cursor.keep();
            } else if (type == CLOSE || type == CLOSE_SQUARE) {
                clause = outer.isEmpty() ? clause : outer.pop();
                cursor.keep();
            } else if (clause == SHOW || clause == DESCRIBE) {
                Keywords.takeMetadata(cursor);
            } else if (tildeLength() > 0 && !table) {
                cursor.emitJoined(TILDE, tildeLength());
            } else if (cursor.previous(1) == DOUBLE_COLON && cursor.word(1).equals("precision")) {
                cursor.emitJoined(NAME, 2);
            } else if (type == ARROW && isMember()) {
                cursor.emit(MEMBER);
            } else if (type == LATERAL) {
                tableIsDue = table;
                cursor.emit(type);
            } else if (clause == OPEN_SQUARE || (table && isTableName(type))) {
                cursor.emitWord();
            } else {
                follow(type);
                cursor.emit(type == WORD ? NAME : type);
            }
        }
    }

    /** How many tokens make the ~, ~*, !~ or !~* that starts here. */
    private int tildeLength() {
        int tilde = cursor.token(0).getText().equals("!") ? 1 : 0;
        return !cursor.token(tilde).getText().equals("~") ? 0 : cursor.type(tilde + 1) == STAR ? tilde + 2 : tilde + 1;
    }

    /** Tells {@code payload->'order'} from the lambda in {@code transform(a, x -> 'order')}. */
    private boolean isMember() {
        boolean chained = cursor.type(2) == ARROW || cursor.type(2) == MEMBER;
        boolean argument = clause == OPEN && (cursor.previous(2) == COMMA || cursor.previous(1) == CLOSE);
        return (cursor.type(1) == STRING || cursor.type(1) == NUMBER) && (chained || !argument);
    }

    private boolean isTableName(int type) {
        return cursor.wordLength() > 1 || (type != SELECT && type != WHERE && cursor.type(1) != OPEN);
    }

    private void follow(int type) {
        switch (type) {
            case FROM -> {
                tableIsDue = clause == SELECT && cursor.previous(1) != DISTINCT;
                clause = tableIsDue ? FROM : clause;
            }
            case JOIN, COMMA -> tableIsDue = clause == FROM;
            case GROUP -> clause = cursor.previous(1) == WITHIN ? clause : type;
            case SELECT, WHERE, HAVING, WINDOW, QUALIFY, ORDER, LIMIT, VALUES, SHOW, DESCRIBE -> clause = type;
            default -> {}
        }
    }

    private int keyword() {
        String word = cursor.word(0);
        int previous = cursor.previous(1);
        boolean first = statement && (previous == EOF || previous == SEMICOLON || previous == EXPLAIN);
        boolean afterSetOperator = previous == UNION || previous == INTERSECT || previous == EXCEPT;
        if (word.equals("minus") && (cursor.word(1).equals("select") || cursor.type(1) == QUERY_OPEN)) {
            return EXCEPT;
        }
        int type = Keywords.typeOf(word);
        boolean keyword = previous != DOT
                && switch (type) {
                    case SELECT,
                            DISTINCT,
                            FROM,
                            WHERE,
                            HAVING,
                            JOIN,
                            ON,
                            UNION,
                            INTERSECT,
                            EXCEPT,
                            WITH,
                            AS,
                            CASE,
                            WHEN,
                            THEN,
                            ELSE -> true;
                    case EXPLAIN, SHOW, DESCRIBE -> first;
                    case VALUES ->
                        cursor.type(1) == OPEN
                                && (first
                                        || afterSetOperator
                                        || previous == ALL
                                        || previous == QUERY_OPEN
                                        || previous == OPEN
                                        || previous == CLOSE);
                    case ALL ->
                        afterSetOperator
                                || previous == LIMIT
                                || (previous == SELECT && cursor.type(1) == STAR)
                                || ((previous == SELECT || previous == OPEN)
                                        && (Keywords.isPlainName(cursor, 1) || cursor.type(1) == QUOTED_NAME));
                    case LATERAL ->
                        tableIsDue
                                && (cursor.type(1) == QUERY_OPEN
                                        || cursor.word(1).equals("unnest"));
                    case WITHIN -> previous == CLOSE && cursor.word(1).equals("group") && cursor.type(2) == OPEN;
                    case IGNORE -> cursor.afterOperand() && cursor.word(1).equals("nulls");
                    case NULLS -> previous == IGNORE;
                    case SEPARATOR -> cursor.afterOperand() && cursor.type(1) == STRING && cursor.type(2) == CLOSE;
                    case GROUP, ORDER, PARTITION ->
                        cursor.word(1).equals("by")
                                || previous == WITHIN
                                || (type != PARTITION && cursor.afterOperand() && clause != SELECT);
                    case BY -> previous == GROUP || previous == ORDER || previous == PARTITION;
                    case LIMIT, OFFSET, FETCH, QUALIFY, USING, WINDOW ->
                        cursor.afterOperand() || (previous == ALL && cursor.previous(2) == LIMIT);
                    case TOP ->
                        (previous == SELECT || (previous == DISTINCT && cursor.previous(2) == SELECT))
                                && (cursor.type(1) == NUMBER || cursor.type(1) == PARAMETER || cursor.type(1) == OPEN);
                    case ROLLUP, CUBE -> cursor.type(1) == OPEN || (previous == WITH && clause == GROUP);
                    case GROUPING -> cursor.word(1).equals("sets") && cursor.type(2) == OPEN;
                    case SETS -> previous == GROUPING;
                    case DIV, MOD -> cursor.afterOperand() && cursor.previous(2) != TOP && startsValue();
                    case FILTER -> previous == CLOSE && cursor.type(1) == OPEN;
                    case OVER -> previous == CLOSE || previous == NULLS;
                    default ->
                        Keywords.isAlsoName(type)
                                || Keywords.leadsToJoin(cursor)
                                || (Keywords.isJoinKind(type) && clause == FROM && cursor.afterOperand());
                };
        return keyword ? type : Keywords.inExpression(cursor);
    }

    /** Tells {@code a DIV b} from the alias in {@code SELECT a div FROM}. */
    private boolean startsValue() {
        return switch (cursor.type(1)) {
            case NUMBER, STRING, PARAMETER, OPEN, QUERY_OPEN, QUOTED_NAME, MINUS -> true;
            default -> Keywords.isPlainName(cursor, 1) || (cursor.word(1).equals("cast") && cursor.type(2) == OPEN);
        };
    }

    /** Marks what only the inside of a bracket, or what follows it, can tell. */
    private void markBrackets() {
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < cursor.remaining(); i++) {
            if (cursor.word(i).equals("array") && cursor.type(i + 1) == OPEN_SQUARE) {
                // ARRAY[1, 2] is read as the call ARRAY(1, 2).
                cursor.token(i + 1).setType(OPEN);
            } else if (cursor.type(i) == CLOSE_SQUARE
                    && !open.isEmpty()
                    && cursor.token(open.element()).getText().equals("[")
                    && (i < 2 || cursor.type(i - 2) != OPEN_SQUARE)) {
                cursor.token(i).setType(CLOSE);
            }
            if (cursor.type(i) == OPEN) {
                open.push(i);
                String first = cursor.word(i + 1);
                if (Keywords.startsQuery(first) && (!first.equals("values") || cursor.type(i + 2) == OPEN)) {
                    cursor.token(i).setType(QUERY_OPEN);
                }
            } else if (!open.isEmpty() && cursor.type(i) == COMMA) {
                int before = open.element() - 1;
                if (before >= 0
                        && cursor.type(before + 1) == OPEN
                        && cursor.word(before).equals("case")) {
                    // The function CASE(condition, a, b): run() makes it a name.
                    cursor.token(before).setType(WORD);
                }
            } else if (!open.isEmpty() && cursor.type(i) == CLOSE) {
                int start = open.pop();
                if (cursor.type(start) == QUERY_OPEN
                        && start > 0
                        && cursor.type(start - 1) == OPEN
                        && continuesQuery(i + 1)) {
                    cursor.token(start - 1).setType(QUERY_OPEN);
                }
            }
        }
    }

    private boolean continuesQuery(int ahead) {
        return switch (cursor.word(ahead)) {
            case "union", "intersect", "except", "minus", "order", "limit", "offset", "fetch" -> true;
            default -> false;
        };
    }
}
