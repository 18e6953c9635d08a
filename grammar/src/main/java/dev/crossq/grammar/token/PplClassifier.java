package dev.crossq.grammar.token;

import static dev.crossq.grammar.generated.QueryLexer.*;

import dev.crossq.grammar.Dialect;
import dev.crossq.grammar.Language;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the commands of a pipeline, and reads the words of each as {@link CommandWords} says. */
final class PplClassifier {
    private static final Set<String> EXPLAIN_MODES = Set.of("standard", "simple", "cost", "extended");

    private static final Pattern TIME_UNIT = Pattern.compile(
            "(milli)?seconds?|(minute|hour|day|week|month|quarter|year)s?|ms|s|sec|m|min|h|d|w|mo|q|y|yr");

    private final Cursor cursor;
    private final boolean statement;
    private final Deque<CommandWords> outer = new ArrayDeque<>();
    private CommandWords words = CommandWords.EXPRESSION;
    private boolean sourceIsDue;
    /** Whether the command has come to its BY. */
    private boolean grouping;
    /** Whether an option has come since the last aggregate. */
    private boolean inOption;

    private Dialect dialect;
    /** Whether an INTERVAL is waiting for its unit. */
    private boolean inInterval;

    PplClassifier(Cursor cursor, Dialect dialect, boolean statement) {
        this.dialect = dialect;
        this.cursor = cursor;
        this.statement = statement;
    }

    /** Gives the dialect that the first command shows. */
    Dialect run() {
        if (statement) {
            startStatement();
        }
        while (cursor.remaining() > 0) {
            supplyWhatIsLeftOut();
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
        return dialect;
    }

    /** SPL needs no commas between aggregates or sort keys, and ES|QL no name for what it computes. */
    private void supplyWhatIsLeftOut() {
        int previous = cursor.previous(1);
        switch (words.command()) {
            case STATS, EVENTSTATS, STREAMSTATS, TIMECHART -> {
                grouping = previous != words.command() && (grouping || previous == BY);
                inOption = previous == OPTION || (inOption && previous != words.command());
                if (!grouping && startsAggregate()) {
                    if (!inOption) {
                        cursor.supply(COMMA);
                    }
                    inOption = false;
                }
            }
            case SORT -> {
                if (previous == SORT
                        && cursor.word(0).equals("limit")
                        && cursor.type(1) == EQUAL
                        && cursor.type(2) == NUMBER) {
                    cursor.skip(2);
                } else if (startsAnotherSortKey()) {
                    cursor.supply(COMMA);
                }
            }
            case EVAL, ROW -> {
                if (dialect.has(Dialect.Trait.UNNAMED_EVAL)
                        && (previous == words.command() || previous == COMMA)
                        && cursor.type(cursor.wordLength()) != EQUAL
                        && cursor.type(1) != EQUAL) {
                    cursor.supply(WORD);
                    cursor.supply(EQUAL);
                }
            }
            default -> {}
        }
    }

    private boolean startsAggregate() {
        boolean call = cursor.type(0) == NAME && cursor.type(1) == OPEN && cursor.touchesNext(0);
        return cursor.afterOperand()
                && cursor.type(1) != EQUAL
                && (call || cursor.word(0).equals("count"))
                && typeInExpression() == NAME;
    }

    /** {@code -a -b} is two keys, and {@code a - b} or {@code a-b} one. */
    private boolean startsAnotherSortKey() {
        boolean sign = (cursor.type(0) == MINUS || cursor.type(0) == PLUS)
                && cursor.touchesNext(0)
                && !cursor.touchesPrevious()
                && cursor.type(1) != NUMBER;
        boolean name = cursor.type(0) == QUOTED_NAME || (cursor.type(0) == NAME && typeInExpression() == NAME);
        return dialect.has(Dialect.Trait.SORT_KEYS_WITHOUT_COMMAS)
                && cursor.afterOperand()
                && cursor.previous(1) != NUMBER
                && (sign || name);
    }

    private void startStatement() {
        if (cursor.word(0).equals("explain") && cursor.type(1) != EQUAL) {
            cursor.emit(EXPLAIN);
            if (EXPLAIN_MODES.contains(cursor.word(0))) {
                cursor.emit(EXPLAIN);
            }
        }
        String first = cursor.word(0);
        startCommand(true);
        dialect = Dialect.of(Language.PPL, words.command() == SEARCH ? "" : first);
    }

    private void startCommand(boolean first) {
        while (Keywords.leadsToJoin(cursor)) {
            cursor.emit(Keywords.typeOf(cursor.word(0)));
        }
        if (cursor.word(0).equals("lookup") && cursor.word(1).equals("join") && !cursor.touchesNext(1)) {
            cursor.emit(LOOKUP);
        }
        boolean inline = cursor.word(0).equals("inline") && cursor.word(1).equals("stats");
        CommandWords command = CommandWords.of(inline ? EVENTSTATS : CommandWords.keyword(cursor.word(0)));
        if (command != null && !(first && isSearchTerm(command))) {
            cursor.emitJoined(command.command(), inline ? 2 : 1);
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

    /** Whether the first word of a pipeline only looks like a command. */
    private boolean isSearchTerm(CommandWords command) {
        return Keywords.isComparator(cursor.type(1))
                || cursor.type(1) == COLON
                || (command.command() == ROW
                        && cursor.type(1) == NAME
                        && cursor.type(2) != EQUAL
                        && cursor.type(2) != OPEN)
                || command.command() == SAMPLE;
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
        boolean numbers = cursor.type(digits) == NUMBER
                && (cursor.type(digits + 1) == CLOSE_SQUARE || cursor.type(digits + 1) == COMMA);
        if (numbers
                || cursor.word(1).equals("true")
                || cursor.word(1).equals("false")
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
            takeInExpression();
        }
    }

    private void takeInExpression() {
        int previous = cursor.previous(1);
        int type = typeInExpression();
        if ((type == TRUE || type == FALSE || type == NULL) && cursor.type(1) == OPEN && cursor.type(2) == CLOSE) {
            cursor.emitJoined(type, 3);
        } else if (type == NUMBER
                && !inInterval
                && TIME_UNIT.matcher(cursor.word(1)).matches()
                && !cursor.touchesNext(0)
                && previous != SORT
                && previous != SIGN
                && words.command() != JOIN
                && words.command() != FILLNULL) {
            cursor.emitJoined(DURATION, 2);
        } else if (dialect.has(Dialect.Trait.QUESTION_MARK_PARAMETERS)
                && cursor.token(0).getText().equals("?")
                && cursor.type(1) == NAME
                && cursor.touchesNext(0)) {
            cursor.emitJoined(PARAMETER, 2);
        } else {
            inInterval = type == INTERVAL || (inInterval && !(type == NAME && cursor.afterOperand()));
            cursor.emit(type);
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
        return (cursor.type(0) == NAME || (cursor.type(0) == QUOTED_NAME && (isStats() || words.command() == RENAME)))
                && (previous == words.command() || cursor.afterOperand() || listed);
    }

    /** Tells {@code stats n = count()} from {@code stats bucket_nullable=false count()}. */
    private boolean namesColumn() {
        boolean constant = cursor.type(2) == NUMBER || cursor.type(2) == STRING;
        boolean option = cursor.word(2).equals("true")
                || cursor.word(2).equals("false")
                || (constant && Keywords.isPlainName(cursor, 3));
        return isStats()
                && !cursor.afterOperand()
                && (!option
                        || cursor.previous(1) != words.command()
                        || cursor.type(3) == PIPE
                        || cursor.word(3).equals("by"));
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
        if (command == EVAL || command == ROW || command == FIELDFORMAT || command == FILLNULL) {
            boolean listed = command == FILLNULL
                    && previous == command
                    && !Set.of("with", "using").contains(cursor.word(0));
            return listed
                    || ((previous == command || previous == COMMA || previous == USING)
                            && cursor.type(cursor.wordLength()) == EQUAL);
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
            case DOT ->
                previous == STRING
                                || previous == CLOSE
                                || cursor.type(1) == STRING
                                || (!cursor.touchesPrevious() && !cursor.touchesNext(0))
                        ? CONCAT
                        : DOT;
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
                && (type == WHERE
                        ? cursor.afterOperand()
                        : cursor.previous(1) == words.command() || (type == BY && cursor.afterOperand()));
        return own ? type : Keywords.inExpression(cursor);
    }
}
