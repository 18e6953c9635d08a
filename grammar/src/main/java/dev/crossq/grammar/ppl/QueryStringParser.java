package dev.crossq.grammar.ppl;

import dev.crossq.grammar.Parser;
import dev.crossq.grammar.Span;
import dev.crossq.grammar.SyntaxException;
import dev.crossq.grammar.ast.Expression;
import dev.crossq.grammar.ast.Operator;
import dev.crossq.grammar.ppl.SearchExpression.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads KQL and Lucene's query syntax. Their words, quotes and escapes are unlike those of the statement around them, so
 * they are read from characters and not from its tokens.
 */
public final class QueryStringParser {
    private static final String ESCAPE = "\\\\.";
    private static final Pattern FIELD = Pattern.compile(
            "(?:`([^`]+)`|\"([^\"\\\\]+)\"|((?:[^\\s\\\\():<>\"{}\\[\\]]++|" + ESCAPE + ")++))\\s*+(?=[:<>])");
    private static final Pattern QUOTED =
            Pattern.compile("(?s)\"((?:[^\"\\\\]++|" + ESCAPE + ")*+)\"|'((?:[^'\\\\]++|" + ESCAPE + ")*+)'");
    private static final Pattern BARE = Pattern.compile("(?:[^\\s\\\\()\"]++|" + ESCAPE + ")++");
    private static final Pattern BOUND = Pattern.compile("(?:[^\\s\\\\\\]}\"]++|" + ESCAPE + ")++");
    /** Between slashes, and with a character that no path has. */
    private static final Pattern REGEX =
            Pattern.compile("/(?=[^/]*(?:[\\[(+|{?]|\\.\\*))((?:[^/\\\\]++|" + ESCAPE + ")++)/(?![^\\s)])");

    private static final Pattern COMPARATOR = Pattern.compile("[<>]=?");
    private static final Pattern SLOP = Pattern.compile("~\\d*");
    private static final Pattern BOOST = Pattern.compile("(?<!\\\\)\\^\\d+(\\.\\d+)?(?![^\\s)])");
    private static final Pattern AND = Pattern.compile("(?i)and(?=[\\s(\"]|$)|&&");
    private static final Pattern OR = Pattern.compile("(?i)or(?=[\\s(\"]|$)|\\|\\|");
    private static final Pattern NOT = Pattern.compile("(?i)not(?=[\\s(\"]|$)");
    private static final Pattern SIGN = Pattern.compile("[-+!](?![\\d\\s])");
    private static final Pattern TO = Pattern.compile("(?i)to(?=\\s)");

    private final String text;
    private final boolean kql;
    private final Span place;
    /** Whether the text stands in the statement as it is, so that each part has a place of its own. */
    private final boolean inline;

    private int at;
    private int depth;

    private QueryStringParser(String text, boolean kql, Span place, boolean inline) {
        this.text = text;
        this.kql = kql;
        this.place = place;
        this.inline = inline;
    }

    /** A whole query that stands in a string at {@code place}. */
    public static SearchExpression kql(String query, Span place) {
        QueryStringParser parser = new QueryStringParser(query, true, place, false);
        return parser.whole(parser.alternatives(null));
    }

    public static SearchExpression lucene(String query, Span place) {
        QueryStringParser parser = new QueryStringParser(query, false, place, false);
        return parser.whole(parser.alternatives(null));
    }

    /** One term of the search command, such as {@code status:[500 TO 599]} or {@code -debug}. */
    public static SearchExpression term(String term, Span place) {
        QueryStringParser parser = new QueryStringParser(term, false, place, true);
        return parser.whole(parser.clause(null));
    }

    private SearchExpression whole(SearchExpression read) {
        if (!atEnd()) {
            throw expected(kql ? "AND, OR or the end" : "the end");
        }
        return read;
    }

    /** {@code field} is that of the group around it, as in {@code status:(500 OR 503)}. */
    private SearchExpression alternatives(Expression.@Nullable Name field) {
        List<SearchExpression> operands = new ArrayList<>();
        do {
            operands.add(kql ? conjunction(field) : neighbours(field));
        } while (take(OR) != null);
        return any(operands);
    }

    /** Of Lucene's clauses side by side, those with a sign or NOT must hold, and one of the rest unless any has +. */
    private SearchExpression neighbours(Expression.@Nullable Name field) {
        List<SearchExpression> required = new ArrayList<>();
        List<SearchExpression> optional = new ArrayList<>();
        boolean plus = false;
        do {
            boolean signed = sees(SIGN) || sees(NOT);
            plus |= sees("+");
            (signed ? required : optional).add(conjunction(field));
        } while (!atEnd() && !sees(")") && !sees(OR));
        if (!plus && !optional.isEmpty()) {
            required.add(any(optional));
        }
        return all(required);
    }

    private SearchExpression conjunction(Expression.@Nullable Name field) {
        List<SearchExpression> operands = new ArrayList<>();
        do {
            operands.add(clause(field));
        } while (take(AND) != null);
        return all(operands);
    }

    private SearchExpression clause(Expression.@Nullable Name field) {
        boolean negated = false;
        while (take(NOT) != null) {
            negated = !negated;
        }
        Matcher sign = kql ? null : take(SIGN);
        negated ^= sign != null && !sign.group().equals("+");
        SearchExpression test = field == null && sees(FIELD) ? named() : value(field);
        return negated ? new SearchExpression.Not(test.span(), test) : test;
    }

    private SearchExpression named() {
        int start = at;
        Matcher written = Objects.requireNonNull(take(FIELD));
        String name = written.group(1) != null ? written.group(1) : unescaped(content(written));
        Expression.Name field = new Expression.Name(span(start, start + name.length()), List.of(name));
        boolean colon = take(":");
        int afterColon = at;
        if (!colon && !kql) {
            throw expected("':' before the comparison, as in " + name + ":>1");
        } else if (colon && sees("{") && kql) {
            throw new SyntaxException(
                    place,
                    "a nested query is not supported",
                    "test each field by its whole path, or write SQL's nested(" + name + ", condition)");
        } else if (name.equals("_exists_")) {
            return exists(word(BARE).asField());
        }
        SearchExpression test = value(field);
        return inline && test instanceof SearchExpression.Match match
                ? new SearchExpression.IfField(since(start), field, test, asText(start, afterColon, match))
                : test;
    }

    /** What the term means if its name is no field: one word, or two if a space or a quote follows the colon. */
    private SearchExpression asText(int start, int afterColon, SearchExpression.Match match) {
        boolean apart = match.style() == Style.PHRASE || Character.isWhitespace(text.charAt(afterColon));
        Span span = span(start, apart ? afterColon : at);
        String word = text.substring(start, apart ? afterColon : at);
        SearchExpression first = new SearchExpression.Term(span, new Word(span, word, Word.Kind.BARE));
        return apart ? all(List.of(first, new SearchExpression.Term(match.span(), match.value()))) : first;
    }

    private SearchExpression value(Expression.@Nullable Name field) {
        skipSpace();
        int start = at;
        Matcher comparator = field == null ? null : take(COMPARATOR);
        if (field != null && comparator != null) {
            Word bound = word(BARE);
            return new SearchExpression.Comparison(
                    since(start),
                    field,
                    operator(
                            comparator.group().startsWith(">"),
                            comparator.group().endsWith("=")),
                    bound);
        }
        SearchExpression value = take("(")
                ? group(field)
                : field != null && !kql && (sees("[") || sees("{")) ? range(field) : match(field);
        // A boost changes no match.
        take(BOOST);
        return value;
    }

    private SearchExpression group(Expression.@Nullable Name field) {
        if (++depth > Parser.MAX_NESTING) {
            throw new SyntaxException(place, "this is nested more than " + Parser.MAX_NESTING + " levels deep", null);
        }
        SearchExpression inside = alternatives(field);
        if (!take(")")) {
            throw expected("AND, OR or ')'");
        }
        depth--;
        return inside;
    }

    /** A square bracket takes in its bound, and a curly one leaves it out. */
    private SearchExpression range(Expression.Name field) {
        int start = at;
        boolean withLow = text.charAt(at++) == '[';
        Word low = word(BOUND);
        if (take(TO) == null) {
            throw expected("TO, as in " + field.path() + ":[1 TO 5]; a list is " + field.path() + ":(a OR b)");
        }
        Word high = word(BOUND);
        boolean withHigh = take("]");
        if (!withHigh && !take("}")) {
            throw expected("']' or '}'");
        }
        List<SearchExpression> tests = new ArrayList<>();
        if (!low.text().equals("*")) {
            tests.add(new SearchExpression.Comparison(since(start), field, operator(true, withLow), low));
        }
        if (!high.text().equals("*")) {
            tests.add(new SearchExpression.Comparison(since(start), field, operator(false, withHigh), high));
        }
        return tests.isEmpty() ? exists(field) : all(tests);
    }

    private static Operator operator(boolean greater, boolean orEqual) {
        if (greater) {
            return orEqual ? Operator.GREATER_OR_EQUAL : Operator.GREATER;
        }
        return orEqual ? Operator.LESS_OR_EQUAL : Operator.LESS;
    }

    private static SearchExpression exists(Expression.Name field) {
        return new SearchExpression.Match(
                field.span(), field, new Word(field.span(), "*", Word.Kind.BARE), Style.WORDS);
    }

    private SearchExpression match(Expression.@Nullable Name field) {
        int start = at;
        Matcher regex = kql ? null : take(REGEX);
        if (regex != null) {
            return match(start, field, regex.group(1), Style.REGEX);
        }
        Word word = word(BARE);
        boolean phrase = word.kind() == Word.Kind.STRING;
        if (!kql && (phrase ? take(SLOP) != null : text.substring(start, at).matches("[^~]*[^~\\\\]~\\d?"))) {
            return match(start, field, text.substring(start, at), Style.APPROXIMATE);
        }
        // In KQL a value runs on over spaces.
        while (kql && !phrase && sees(BARE) && !sees(AND) && !sees(OR) && !sees(NOT)) {
            if (sees(FIELD)) {
                throw expected("AND or OR between two conditions");
            }
            take(BARE);
        }
        return kql && !phrase
                ? match(start, field, pattern(text.substring(start, at).strip()), Style.WORDS)
                : new SearchExpression.Match(since(start), field, word, phrase ? Style.PHRASE : Style.WORDS);
    }

    private SearchExpression match(int start, Expression.@Nullable Name field, String value, Style style) {
        return new SearchExpression.Match(since(start), field, new Word(since(start), value, Word.Kind.BARE), style);
    }

    /** A value as the search command spells one: a backslash stands only before a plain *, ? or backslash. */
    private Word word(Pattern bare) {
        skipSpace();
        int start = at;
        Matcher quoted = inline || sees("\"") ? take(QUOTED) : null;
        if (quoted != null) {
            return new Word(
                    since(start), unescaped(content(quoted)).replaceAll("[*?\\\\]", "\\\\$0"), Word.Kind.STRING);
        }
        Matcher found = !inline && (sees(AND) || sees(OR)) ? null : take(bare);
        if (found == null) {
            throw expected(sees("\"") ? "a closing quote" : "a value");
        }
        String written = BOOST.matcher(found.group()).replaceFirst("");
        return inline && written.matches("\\$[a-zA-Z_]\\w*")
                ? new Word(since(start), written.substring(1), Word.Kind.PARAMETER)
                : new Word(since(start), pattern(written), Word.Kind.BARE);
    }

    /** KQL has no wildcard for one character. */
    private String pattern(String written) {
        return Pattern.compile("\\\\(.)|\\?")
                .matcher(written)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? (kql ? "\\?" : "?")
                                : "*?\\".contains(found.group(1)) ? found.group() : found.group(1)));
    }

    private static String unescaped(String written) {
        return written.replaceAll("\\\\(.)", "$1");
    }

    /** The group that matched, of a pattern that has one in each of its alternatives. */
    private static String content(Matcher found) {
        int group = 1;
        while (found.group(group) == null) {
            group++;
        }
        return found.group(group);
    }

    private static SearchExpression all(List<SearchExpression> operands) {
        return operands.size() == 1 ? operands.get(0) : new SearchExpression.And(over(operands), List.copyOf(operands));
    }

    private static SearchExpression any(List<SearchExpression> operands) {
        return operands.size() == 1 ? operands.get(0) : new SearchExpression.Or(over(operands), List.copyOf(operands));
    }

    private static Span over(List<SearchExpression> operands) {
        return new Span(
                operands.stream()
                        .mapToInt(operand -> operand.span().start())
                        .min()
                        .orElseThrow(),
                operands.stream()
                        .mapToInt(operand -> operand.span().end())
                        .max()
                        .orElseThrow());
    }

    private void skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private boolean atEnd() {
        skipSpace();
        return at == text.length();
    }

    private boolean sees(String symbol) {
        skipSpace();
        return text.startsWith(symbol, at);
    }

    private boolean sees(Pattern token) {
        skipSpace();
        return token.matcher(text).region(at, text.length()).lookingAt();
    }

    private boolean take(String symbol) {
        boolean there = sees(symbol);
        at += there ? symbol.length() : 0;
        return there;
    }

    private @Nullable Matcher take(Pattern token) {
        int before = at;
        skipSpace();
        Matcher matcher = token.matcher(text).region(at, text.length());
        boolean there = matcher.lookingAt();
        at = there ? matcher.end() : before;
        return there ? matcher : null;
    }

    private Span since(int start) {
        return span(start, at);
    }

    private Span span(int start, int end) {
        return inline ? new Span(place.start() + start, place.start() + end) : place;
    }

    private SyntaxException expected(String what) {
        String message = atEnd()
                ? "the search ends too early"
                : "unexpected '" + text.substring(at, Math.min(text.length(), at + 20)) + "' in the search";
        return new SyntaxException(place, message, "expected " + what);
    }
}
