package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.*;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Finds the commands of a pipeline, and reads the words of each as {@link CommandWords} says. */
final class PplClassifier {
    private static final Set<String> EXPLAIN_MODES = Set.of("standard", "simple", "cost", "extended");

    private final Cursor cursor;
    private final boolean statement;
    private final Deque<CommandWords> outer = new ArrayDeque<>();
    private CommandWords words = CommandWords.EXPRESSION;
    private boolean sourceIsDue;

    PplClassifier(Cursor cursor, boolean statement) {
        this.cursor = cursor;
        this.statement = statement;
    }

    void run() {
        if (statement) {
            startStatement();
        }
        while (cursor.remaining() > 0) {
            switch (cursor.type(0)) {
                case SEMICOLON -> {
                    cursor.keep();
                    outer.clear();
                    startStatement();
                }
                case PIPE -> {
                    cursor.keep();
                    startCommand(false);
                }
                case OPEN ->
                    open(
                            words.bare() && cursor.previous(1) != NAME && cursor.previous(1) != EQUAL
                                    ? words
                                    : CommandWords.EXPRESSION);
                case OPEN_SQUARE -> openSquare();
                case CLOSE, CLOSE_SQUARE -> {
                    words = outer.isEmpty() ? words : outer.pop();
                    cursor.keep();
                }
                default -> takeInCommand();
            }
        }
    }

    private void startStatement() {
        if (cursor.word(0).equals("explain") && cursor.type(1) != EQUAL) {
            cursor.emit(EXPLAIN);
            if (EXPLAIN_MODES.contains(cursor.word(0))) {
                cursor.emit(EXPLAIN);
            }
        }
        startCommand(true);
    }

    private void startCommand(boolean first) {
        while (Keywords.leadsToJoin(cursor)) {
            cursor.emit(Keywords.typeOf(cursor.word(0)));
        }
        CommandWords command = CommandWords.of(Keywords.typeOf(cursor.word(0)));
        if (command != null && !(first && Keywords.isComparator(cursor.type(1)))) {
            cursor.emit(command.command());
        } else if ((first || isSource())
                && cursor.remaining() > 0
                && cursor.type(0) != PIPE
                && cursor.type(0) != CLOSE_SQUARE
                && cursor.type(0) != SEMICOLON) {
            command = CommandWords.of(SEARCH);
            cursor.supply(SEARCH);
        }
        words = command == null ? CommandWords.EXPRESSION : command;
        if (words.command() == SEARCH) {
            sourceIsDue = true;
        }
    }

    private boolean isSource() {
        return cursor.type(1) == EQUAL
                && (cursor.word(0).equals("source") || cursor.word(0).equals("index"));
    }

    private void open(CommandWords inside) {
        outer.push(words);
        words = inside;
        cursor.keep();
    }

    private void openSquare() {
        boolean namesSource = Set.of("source", "index", "search", "from").contains(cursor.word(1))
                && (cursor.type(2) == EQUAL || !cursor.touchesNext(1));
        int digits = cursor.type(1) == MINUS ? 2 : 1;
        boolean subscript =
                cursor.afterOperand() && cursor.type(digits) == NUMBER && cursor.type(digits + 1) == CLOSE_SQUARE;
        if (subscript
                || cursor.type(1) == STRING
                || cursor.type(1) == QUOTED_NAME
                || (cursor.previous(1) == OPEN && !namesSource)) {
            open(CommandWords.FIELD_LIST);
        } else {
            outer.push(words);
            cursor.emit(SUBSEARCH_OPEN);
            startCommand(true);
        }
    }

    private void takeInCommand() {
        if (words.command() == SHOW || words.command() == DESCRIBE) {
            Keywords.takeMetadata(cursor);
        } else if (words.command() == SEARCH && sourceIsDue && isSource()) {
            sourceIsDue = false;
            cursor.emit(SOURCE);
        } else if (words.command() == SEARCH) {
            takeInSearch();
        } else if (words.options() && cursor.type(1) == EQUAL && namesOption()) {
            cursor.emit(namesColumn() ? LABEL : OPTION);
        } else if (words.bare()) {
            takeWord();
        } else if (words.command() == JOIN && startsDataset()) {
            words = words.withBare(true);
            cursor.emitWord();
        } else if (isWordAmongExpressions()) {
            cursor.emitWord();
        } else {
            cursor.emit(typeInExpression());
        }
    }

    private void takeInSearch() {
        int length = SearchTerms.length(cursor);
        String symbol = cursor.token(0).getText();
        if (length > 0) {
            cursor.emitJoined(TERM, length);
        } else if (symbol.equals("&") && cursor.token(1).getText().equals("&")) {
            cursor.emitJoined(AND, 2);
        } else if (symbol.equals("||")) {
            cursor.emit(OR);
        } else if ((symbol.equals("!") || symbol.equals("-")) && cursor.type(1) == OPEN) {
            cursor.emit(NOT);
        } else {
            takeWord();
        }
    }

    private boolean namesOption() {
        int previous = cursor.previous(1);
        boolean listed = (previous == COMMA || previous == BY) && (words.bare() || isStats());
        return (cursor.type(0) == NAME || (cursor.type(0) == QUOTED_NAME && isStats()))
                && (previous == words.command() || cursor.afterOperand() || listed);
    }

    /** Tells {@code stats n = count()} from {@code stats bucket_nullable=false count()}. */
    private boolean namesColumn() {
        boolean constant = cursor.type(2) == NUMBER || cursor.type(2) == STRING;
        boolean option = cursor.word(2).equals("true")
                || cursor.word(2).equals("false")
                || (constant && Keywords.isPlainName(cursor, 3));
        return isStats() && !cursor.afterOperand() && (!option || cursor.previous(1) != words.command());
    }

    private boolean isStats() {
        return words.command() == STATS || words.command() == EVENTSTATS;
    }

    private void takeWord() {
        int type = Keywords.typeOf(cursor.word(0));
        if (words.keywords().contains(type) && cursor.wordLength() == 1 && !standsAsValue(type)) {
            cursor.emit(type);
            if (type == ON || type == WHERE) {
                words = words.withBare(false);
            }
        } else if (cursor.type(0) == NAME && cursor.type(1) == OPEN && cursor.touchesNext(0)) {
            cursor.keep();
        } else {
            cursor.emitWord();
        }
    }

    /** Whether what looks like a keyword is a field or a value, as in {@code state=OR}. */
    private boolean standsAsValue(int type) {
        int previous = cursor.previous(1);
        int next = cursor.type(1);
        return (type == EXISTS && next != OPEN_SQUARE)
                || previous == COMMA
                || previous == AS
                || Keywords.isComparator(previous)
                || next == COMMA
                || next == CLOSE
                || Keywords.isComparator(next);
    }

    /** Whether a join's condition has ended, so that its right side follows. */
    private boolean startsDataset() {
        int length = cursor.wordLength();
        if (!cursor.afterOperand() || length == 0) {
            return false;
        }
        return switch (cursor.type(0)) {
            case NAME -> length > 1 || (Keywords.inExpression(cursor) == NAME && !isIntervalUnit());
            case STAR -> cursor.token(1).getText().equals(":");
            case DOT -> cursor.previous(1) != QUOTED_NAME || cursor.type(length) == EOF || cursor.type(length) == PIPE;
            default -> cursor.type(0) == QUOTED_NAME || cursor.type(0) == DURATION;
        };
    }

    private boolean isIntervalUnit() {
        return cursor.previous(2) == INTERVAL || (cursor.previous(3) == INTERVAL && cursor.previous(2) == MINUS);
    }

    /** Whether an alias, an option's value or the target of an assignment starts here. */
    private boolean isWordAmongExpressions() {
        int command = words.command();
        int previous = cursor.previous(1);
        if (command == EVAL || command == FIELDFORMAT || command == FILLNULL) {
            return (previous == command || previous == COMMA || previous == USING)
                    && cursor.type(cursor.wordLength()) == EQUAL;
        }
        return (previous == AS && command != EOF)
                || (previous == EQUAL && cursor.previous(2) == OPTION && command != STREAMSTATS);
    }

    private int typeInExpression() {
        int previous = cursor.previous(1);
        boolean sorting = words.command() == SORT || words.command() == TRENDLINE;
        return switch (cursor.type(0)) {
            case NAME -> keyword(sorting);
            case PLUS, MINUS ->
                sorting && (previous == SORT || previous == COMMA || (previous == NUMBER && cursor.previous(2) == SORT))
                        ? SIGN
                        : cursor.type(0);
            case DOT -> previous == STRING || cursor.type(1) == STRING ? CONCAT : DOT;
            default -> cursor.type(0);
        };
    }

    private int keyword(boolean sorting) {
        String word = cursor.word(0);
        int type = Keywords.typeOf(word);
        boolean afterCount =
                cursor.previous(1) == NUMBER && cursor.previous(cursor.previous(2) == SIGN ? 3 : 2) == SORT;
        if (afterCount) {
            return NAME;
        }
        if (sorting && cursor.afterOperand() && (word.equals("a") || word.equals("d"))) {
            return word.equals("a") ? ASC : DESC;
        }
        if (type == OVER && words.command() == CHART && cursor.afterOperand()) {
            return CHART_OVER;
        }
        boolean own = words.keywords().contains(type)
                && (cursor.previous(1) == words.command() || (type == BY && cursor.afterOperand()));
        return own ? type : Keywords.inExpression(cursor);
    }
}
